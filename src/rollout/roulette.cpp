#include "rollout/roulette.hpp"

#include <algorithm>

namespace nardy {
namespace {

/// Beyond this, one trial that turns around would upset the standard error of a short rollout.
constexpr int kMostWeight = 8;

/// A trial first faces the roulette once its doubt is this share of what it began with.
constexpr double kLittleDoubt = 0.25;

/// Counted on top of the pips that are left, since even a last roll takes time.
constexpr int kSparePips = 20;

/// The variance of the game's result for each pip that is still to be played. The error that a turn
/// adds to a rollout goes with it.
double doubt_per_pip(const Trial& trial, const Chances& chances, const CubeModel& cube) {
  const double equity = chances.equity();
  const double square = 1 + (3 * (chances.win_gammon + chances.lose_gammon)) +
                        (5 * (chances.win_backgammon + chances.lose_backgammon));
  const Board& board = trial.node.board;
  const double unit = cube.scale(trial.node.stakes).unit;
  return (square - (equity * equity)) * unit * unit /
         (std::min(board.mine.pips, board.theirs.pips) + kSparePips);
}

}  // namespace

void Roulette::spin(std::span<Trial* const> trials) {
  for (Trial* trial : trials) {
    const Node& node = trial->node;
    if (trial->turn == 0) {
      trial->first_doubt =
          doubt_per_pip(*trial, judge_->evaluator().evaluate_one(node.query()), judge_->cube());
      continue;
    }
    if (!trial->known || trial->weight >= kMostWeight) {
      continue;
    }
    // The best weight goes with one over the square root of the doubt.
    const Chances chances = *trial->known;
    const double weight = trial->weight;
    if (doubt_per_pip(*trial, chances, judge_->cube()) * weight * weight >=
        kLittleDoubt * trial->first_doubt) {
      continue;
    }
    const double value = judge_->cube_judge().quick_value(node.board, chances, node.stakes);
    if (dice_->survives(trial->number, trial->weight)) {
      trial->book(chances, value, -1);
      trial->weight *= 2;
    } else {
      trial->end(chances, value);
    }
  }
}

}  // namespace nardy
