// Games of a network against itself, labelled for the trainer. They come back as boards, so they
// suit any input set.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "eval/chances.hpp"
#include "eval/network/network.hpp"
#include "learning/training_games.hpp"

namespace nardy {

/// A position, and better chances for it than the network's own.
struct PositionSample {
  BoardArray board;
  BoardArray rival;  ///< Where the best other play would have led, or else the board again.
  std::int32_t game;
  Chances target;
  Chances rival_target;
  float disagreement;  ///< The equity one roll ahead, less the network's own.
  std::array<Chances, kRollCount> after_rolls;  ///< After the best play of each of kRolls.
};

/// Some plays of one roll as the network judges them, the best three first. The boards and the
/// chances have the opponent on roll.
struct DecisionSample {
  static constexpr int kPlays = 8;

  std::int32_t game;
  std::int32_t plays;  ///< The rows after these repeat the last one.
  std::array<BoardArray, kPlays> boards;
  std::array<Chances, kPlays> chances;
};

struct Samples {
  std::vector<PositionSample> positions;
  std::vector<DecisionSample> decisions;
};

struct SelfPlay {
  std::uint64_t seed = 0;
  bool labelled = true;  ///< Whether each turn gives a PositionSample.
  double trace = 0;  ///< The lambda of TD(lambda): the weight of what happened later in the game.
  double decisions = 0;  ///< The share of turns that give a DecisionSample.
};

/// Plays a game from each start. The samples are the same on any number of threads.
Samples self_play(const std::shared_ptr<const Network>& network, std::span<const GameStart> starts,
                  const SelfPlay& plan, const Execution& execution);

}  // namespace nardy
