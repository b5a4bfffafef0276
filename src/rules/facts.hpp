// What is said of a game outside its rules of movement: one row for each.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "rules/rules.hpp"

namespace nardy {

struct GameFacts {
  Variant variant;
  const char* name;  ///< In options and files.
};

/// In the order of Variant.
inline constexpr std::array kGames{
    GameFacts{.variant = Variant::kLongNardy, .name = "long"},
    GameFacts{.variant = Variant::kBackgammon, .name = "backgammon"}};

constexpr const GameFacts& facts_of(Variant variant) {
  return kGames[static_cast<std::size_t>(variant)];
}

constexpr std::optional<Variant> variant_named(std::string_view name) {
  for (const GameFacts& facts : kGames) {
    if (name == facts.name) {
      return facts.variant;
    }
  }
  return std::nullopt;
}

}  // namespace nardy
