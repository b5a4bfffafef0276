// The weights that are built in, so that the library needs no file at run time.
#include "engine/weights/weights.hpp"

namespace nardy {
namespace {

// cmake/embed.cmake writes a file's length, and then its bytes as little-endian words.
constexpr std::uint64_t kLong[] = {
#include "long.inc"
};
constexpr std::uint64_t kBackgammon[] = {
#include "backgammon.inc"
};

}  // namespace

std::string_view shipped_weights(Variant variant) {
  const std::uint64_t* const words = variant == Variant::kBackgammon ? kBackgammon : kLong;
  return {reinterpret_cast<const char*>(words + 1), static_cast<std::size_t>(words[0])};
}

}  // namespace nardy
