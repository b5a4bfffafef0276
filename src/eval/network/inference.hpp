// Runs perceptrons on one board after another, paying only for the inputs that changed.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "eval/network/network.hpp"

namespace nardy {

/// One thread's own. The outputs are a pure function of the board, whatever came before.
template <Game G>
class Inference {
 public:
  Inference(const G& game, std::span<const Perceptron> perceptrons)
      : game_(game), perceptrons_(perceptrons) {
    accumulators_.reserve(perceptrons.size());
    for (const Perceptron& perceptron : perceptrons) {
      accumulators_.push_back({Accumulator(perceptron.first), Accumulator(perceptron.first)});
    }
  }

  /// Writes the outputs, with kLogitBits fraction bits, and pads them to a whole tile.
  void run(std::size_t perceptron, const Board& board, std::int32_t* outputs) {
    const auto& [input_set, first, stacks] = perceptrons_[perceptron];
    auto& players = accumulators_[perceptron];
    const int mover = side_on_roll(board);
    const std::int16_t* units = units_.data();
    if (input_set == InputSet::kBoard) {
      encode_board(game_, board, inputs_.data());
      units = players[mover].update(*tier_, inputs_.data());
    } else {
      encode_sides(game_, board, inputs_.data());
      tier_->combine(players[mover].update(*tier_, inputs_.data()),
                     players[1 - mover].update(*tier_, &inputs_[kSideInputs]), first.width(),
                     units_.data());
    }
    const std::size_t stack = stacks.size() > 1 ? static_cast<std::size_t>(phase_of<G>(board)) : 0;
    tier_->propagate(stacks[stack].view(), first.width(), units, outputs);
  }

 private:
  /// A board does not say which of the two players is on roll, so guess it from the last board.
  /// Each player has an accumulator, and a wrong guess only costs time.
  int side_on_roll(const Board& board) {
    const PointSet mine = board.mine.occupied;
    const PointSet theirs = board.theirs.occupied;
    const int as_before = size_of(mine ^ last_mine_) + size_of(theirs ^ last_theirs_);
    const int swapped = size_of(mine ^ last_theirs_) + size_of(theirs ^ last_mine_);
    last_mine_ = mine;
    last_theirs_ = theirs;
    return mover_ ^= static_cast<int>(swapped < as_before);
  }

  alignas(64) std::array<std::uint8_t, std::max(kBoardInputs, 2 * kSideInputs)> inputs_{};
  alignas(64) std::array<std::int16_t, kMaxWidth> units_;
  G game_;
  const Kernels* tier_ = &kernels();
  std::span<const Perceptron> perceptrons_;
  std::vector<std::array<Accumulator, 2>> accumulators_;
  int mover_ = 0;
  PointSet last_mine_ = 0;
  PointSet last_theirs_ = 0;
};

}  // namespace nardy
