// From the caller's arguments to the engine's types. Whatever is wrong throws InvalidArgument.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "capi/nardy.h"
#include "engine/request.hpp"
#include "rules/legality.hpp"
#include "rules/validate.hpp"
#include "support/error.hpp"

namespace nardy::capi {

static_assert(sizeof(nardy_board) == kBoardBytes && alignof(nardy_board) == 1);

[[noreturn]] void refuse_null(const char* name);

template <typename T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) {
    refuse_null(name);
  }
  return *pointer;
}

inline bool flag(std::int32_t value, const char* name) { return within(value, 0, 1, name) != 0; }

template <typename Enum>
Enum member_up_to(Enum last, std::int32_t value, const char* name) {
  return static_cast<Enum>(within(value, 0, static_cast<int>(last), name));
}

/// Copies a struct that begins with its size, as a caller built for any version passes it.
///
/// Fields that the caller lacks are zero, their default. Fields that this release lacks must be.
/// `first_size` is the size of the struct's first version.
template <typename T>
T read_growing(const T* given, std::size_t first_size, const char* name) {
  T known{};
  if (given == nullptr) {
    return known;
  }
  constexpr std::size_t kLargest = 4096;
  const std::size_t size = given->size;
  if (size < first_size || size > kLargest) {
    throw InvalidArgument(
        "bad_struct",
        std::string(name) + ".size must be the size of the struct, not " + std::to_string(size));
  }
  const std::span bytes(reinterpret_cast<const std::uint8_t*>(given), size);
  const std::size_t shared = std::min(size, sizeof known);
  if (std::ranges::any_of(bytes.subspan(shared), [](std::uint8_t byte) { return byte != 0; })) {
    throw InvalidArgument("bad_struct",
                          std::string(name) + " sets a field that needs a newer nardy");
  }
  std::memcpy(&known, given, shared);
  return known;
}

Rules rules_of(const nardy_rules* given);

/// NULL is cubeless play.
std::optional<Stakes> stakes_of(const nardy_stakes* given);

inline Board board_of(const nardy_board* board, const Rules& rules) {
  return checked_board(reinterpret_cast<const std::uint8_t*>(&required(board, "board")), rules);
}

/// The steps of a move as it was written.
std::vector<Hop> hops_of(const nardy_move& move);

/// Cores for 0.
int threads_of(std::int32_t threads, const char* name);

}  // namespace nardy::capi
