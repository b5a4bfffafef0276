#include "rollout/roulette.hpp"

namespace nardy {
namespace {

/// Beyond this, one trial that turns around would upset the standard error of a short rollout.
constexpr int kMostWeight = 4;

/// A trial first faces the roulette once its doubt is this share of what it began with.
constexpr double kLittleDoubt = 0.3;

}  // namespace

double doubt_of(const Trial& trial, const Chances& chances, const Chooser& judge) {
  constexpr double kLeastVariance = 0.01;
  constexpr double kRaceDoubt = 0.5;
  const double equity = chances.equity();
  const double square = 1 + (3 * (chances.win_gammon + chances.lose_gammon)) +
                        (5 * (chances.win_backgammon + chances.lose_backgammon));
  const double stake = judge.cube().scale(trial.node.stakes).unit / trial.unit();
  return (square - (equity * equity) + kLeastVariance) * stake * stake *
         (judge.game().in_contact(trial.node.board) ? 1 : kRaceDoubt);
}

void Roulette::spin(std::span<Trial* const> trials) {
  for (Trial* trial : trials) {
    const Node& node = trial->node;
    if (!trial->known || trial->weight >= kMostWeight) {
      continue;
    }
    // The best weight goes with one over the square root of the doubt.
    const Chances chances = *trial->known;
    const double weight = trial->weight;
    if (doubt_of(*trial, chances, *judge_) * weight * weight >= kLittleDoubt * trial->first_doubt) {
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
