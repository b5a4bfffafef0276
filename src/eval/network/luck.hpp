// The luck network: how much each of the 21 rolls changes the chances, without playing any.
#pragma once

#include <array>

#include "eval/chances.hpp"
#include "eval/network/inference.hpp"
#include "eval/network/logistic.hpp"

namespace nardy {

/// For each roll: the change to the chance of a win, of a gammon, and of losing a gammon.
inline constexpr int kLuckParts = 3;
inline constexpr int kLuckOutputs = kRollCount * kLuckParts;

/// The outputs are this many times the changes, which are small, so as to keep their precision.
inline constexpr int kLuckScale = 8;

template <Game G>
class LuckEstimator {
 public:
  LuckEstimator(const G& game, const Perceptron& network) : inference_(game, {&network, 1}) {}

  /// The estimates are not centred: their mean over the rolls is only near 0.
  RollLuck estimate(const Board& board) {
    constexpr float kUnit = 1.0F / (kLuckScale << kLogitBits);
    std::array<std::int32_t, kLuckOutputs + kOutputTile> outputs;
    inference_.run(0, board, outputs.data());
    const Chances possible = possible_endings<G>(board);
    RollLuck luck;
    for (int roll = 0; roll < kRollCount; ++roll) {
      const auto part = [&](int i) { return static_cast<float>(outputs[(roll * kLuckParts) + i]); };
      luck[roll] = {.win = part(0) * kUnit,
                    .win_gammon = part(1) * kUnit * possible.win_gammon,
                    .lose_gammon = part(2) * kUnit * possible.lose_gammon};
    }
    return luck;
  }

 private:
  Inference<G> inference_;
};

}  // namespace nardy
