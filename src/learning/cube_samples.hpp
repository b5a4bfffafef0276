// What the cube is worth along a network's games, for training a cube network.
#pragma once

#include "learning/self_play.hpp"

namespace nardy {

/// A position is sampled at so many stakes: each Owner for money, the same at one match score, and
/// a centred cube under the Jacoby rule.
inline constexpr int kSampledStakes = 7;

/// `live` and `found` are equities of playing on, less that of a dead cube. So the efficiency that
/// fits is `found / live`.
struct CubeSample {
  BoardArray board;
  std::int32_t game;
  std::array<std::uint8_t, kSampledStakes> states;  ///< By cube_state().
  std::array<float, kSampledStakes> live;           ///< With a fully live cube.
  std::array<float, kSampledStakes> found;          ///< By looking ahead.
};

/// Plays a cubeless game from each start, with `cube` to value the cube one roll ahead. Of the
/// plan, only the seed and the trace count.
std::vector<CubeSample> cube_samples(const std::shared_ptr<const Network>& network,
                                     const Perceptron& cube, std::span<const GameStart> starts,
                                     const SelfPlay& plan, const Execution& execution);

}  // namespace nardy
