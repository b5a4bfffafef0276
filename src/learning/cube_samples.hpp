// What the cube is worth along a network's games, for training a cube network.
#pragma once

#include "learning/self_play.hpp"
#include "search/cube_efficiency.hpp"

namespace nardy {

/// Both are equities of playing on, less that of a dead cube, and by cube_state(). So the
/// efficiency that fits is `found / live`.
struct CubeSample {
  BoardArray board;
  std::int32_t game;
  std::array<float, kCubeStates> live;   ///< With a fully live cube.
  std::array<float, kCubeStates> found;  ///< By looking ahead.
};

/// Plays a cubeless game from each start, with `cube` to value the cube one roll ahead. Of the
/// plan, only the seed and the trace count.
std::vector<CubeSample> cube_samples(const std::shared_ptr<const Network>& network,
                                     const Perceptron& cube, std::span<const GameStart> starts,
                                     const SelfPlay& plan, const Execution& execution);

}  // namespace nardy
