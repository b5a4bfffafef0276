// What is said of a game outside its rules of movement: one row for each.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "rules/opening.hpp"
#include "rules/rules.hpp"

namespace nardy {

struct GameFacts {
  Variant variant;
  const char* name;  ///< In options and files.
  const char* title;
  const char* gammon;         ///< Its players' word for a double win.
  bool opens_with_both_dice;  ///< The throw that decides who starts is also played.
  bool has_ids;               ///< Other programs' IDs and native files hold this game.
};

/// In the order of Variant.
inline constexpr std::array kGames{GameFacts{.variant = Variant::kLongNardy,
                                             .name = "long",
                                             .title = "long nardy",
                                             .gammon = "mars",
                                             .opens_with_both_dice = false,
                                             .has_ids = false},
                                   GameFacts{.variant = Variant::kBackgammon,
                                             .name = "backgammon",
                                             .title = "backgammon",
                                             .gammon = "gammon",
                                             .opens_with_both_dice = true,
                                             .has_ids = true}};

constexpr const GameFacts& facts_of(Variant variant) {
  return kGames[static_cast<std::size_t>(variant)];
}

constexpr OpeningRule usual_opening(Variant variant) {
  return facts_of(variant).opens_with_both_dice ? OpeningRule::kBothDice : OpeningRule::kReroll;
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
