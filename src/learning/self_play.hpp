// Games of a network against itself, turned into what the trainer fits.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "eval/chances.hpp"
#include "eval/network/network.hpp"
#include "support/parallel.hpp"

namespace nardy {

/// A position, and better chances for it than the network's own.
struct PositionSample {
  Inputs inputs;
  Chances target;
  Chances possible;  ///< See possible_endings().
};

/// Some plays of one roll, and what the network makes of them: the sifter's lesson.
struct DecisionSample {
  static constexpr int kPlays = 8;
  static constexpr float kAbsent = -100;  ///< The equity of a row that holds no play.

  std::array<std::array<std::uint8_t, kCheckerInputs>, kPlays> inputs;
  std::array<float, kPlays> equities;
};

struct Samples {
  std::vector<PositionSample> positions;
  std::vector<DecisionSample> decisions;
};

struct SelfPlay {
  std::uint64_t seed = 0;
  std::uint64_t first_game = 0;
  std::size_t games = 0;
  double trace = 0;  ///< The lambda of TD(lambda): the weight of what happened later in the game.
};

/// The samples are the same on any number of threads.
Samples self_play(const std::shared_ptr<const Network>& network, const SelfPlay& plan,
                  const Execution& execution);

}  // namespace nardy
