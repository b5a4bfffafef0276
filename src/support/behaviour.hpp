// What stored checkpoints need of earlier releases. Nothing else compares Behaviours.
#pragma once

#include <cstdint>

namespace nardy {

/// Names the methods that decide a rollout's sums. It rises whenever the same job, with the same
/// weights, would come to other sums.
enum class Behaviour : std::uint8_t { kFirst = 1, kLatest = 3 };

/// The trials that are added to a checkpoint must estimate what its stored ones do, so it goes on
/// with the player that began it. How luck is measured leaves the mean alone, and is not kept.
struct Methods {
  /// Takes a game that is all but decided as decided, so that noise does not choose its plays.
  bool rounds_decided_games = true;

  /// Filters plays by the depth and the purpose of a search, and not always narrowly.
  bool adapts_filters = true;

  /// Uses the cube network and the cube solver, and rolls out a close first cube decision.
  bool studies_cube = true;

  /// Uses the cube model's fitted constants, and never lets a cube harm its owner.
  bool fitted_cube_model = true;

  /// Heeds the cube limit of an ID.
  bool reads_cube_limits = true;

  /// The name under which its default network is shipped, if another has taken that one's place.
  const char* former_network = nullptr;
};

constexpr Methods methods_of(Behaviour behaviour) {
  if (behaviour == Behaviour::kFirst) {
    return {.rounds_decided_games = false,
            .adapts_filters = false,
            .studies_cube = false,
            .fitted_cube_model = false,
            .reads_cube_limits = false,
            .former_network = "v1"};
  }
  return {};
}

}  // namespace nardy
