// What is said of a game outside its rules of movement: one row for each.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "rules/rules.hpp"

namespace nardy {

/// Into how many groups a rollout splits a turn's rolls, by the standard deviation of their luck
/// in points. These give the shortest time to an error in bench/rollout_speed.py.
struct LuckSampling {
  double calm;  ///< Up to here, no roll is played.
  double mild;  ///< Up to here, seven groups.
  int groups;   ///< Above that.
};

struct GameFacts {
  Variant variant;
  const char* name;  ///< In options and files.
  const char* title;
  const char* gammon;         ///< Its players' word for a double win.
  bool opens_with_both_dice;  ///< The throw that decides who starts is also played.
  bool has_ids;               ///< Other programs' IDs and native files hold this game.
  LuckSampling luck_sampling;
};

/// In the order of Variant.
inline constexpr std::array kGames{
    GameFacts{.variant = Variant::kLongNardy,
              .name = "long",
              .title = "long nardy",
              .gammon = "mars",
              .opens_with_both_dice = false,
              .has_ids = false,
              .luck_sampling = {.calm = 0.04, .mild = 0.1, .groups = 4}},
    GameFacts{.variant = Variant::kBackgammon,
              .name = "backgammon",
              .title = "backgammon",
              .gammon = "gammon",
              .opens_with_both_dice = true,
              .has_ids = true,
              .luck_sampling = {.calm = 0.025, .mild = 0.06, .groups = 3}}};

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
