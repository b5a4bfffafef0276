#include "rollout/luck_remover.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace nardy {
namespace {

/// The rolls whose sums agree modulo a small number hold every face about equally, so their luck
/// as a group is small and easy to estimate. For each roll, its group.
constexpr std::array<RollSet, kRollCount> groups_modulo(int modulus) {
  const auto residue = [&](Dice dice) { return (dice.high + dice.low) % modulus; };
  std::array<RollSet, kRollCount> groups;
  for (const Dice came : kRolls) {
    groups[came.index()] =
        RollSet::where([&](Dice dice) { return residue(dice) == residue(came); });
  }
  return groups;
}

/// Ever larger groups, for ever more volatile turns.
constexpr std::array kGroups{groups_modulo(7), groups_modulo(4), groups_modulo(3)};

/// The standard deviation of a turn's luck, in points, from which each of kGroups is played. In the
/// order of Variant. These give the shortest time to an error in bench/marks.py.
constexpr std::array<std::array<double, kGroups.size()>, 2> kVolatilities{
    {{0.04, 0.1, 9}, {0.025, 0.06, 0.06}}};

/// With a cube the other errors of a trial are larger, so the same luck matters less.
constexpr double kCubeShare = 0.7;

/// The rolls to play beside the one that came.
RollSet group_of(Variant variant, Dice came, double volatility) {
  RollSet group = RollSet::of(came);
  for (std::size_t i = 0; i < kGroups.size(); ++i) {
    if (volatility > kVolatilities[static_cast<std::size_t>(variant)][i]) {
      group = kGroups[i][came.index()];
    }
  }
  return group;
}

RollChange mean_of(const RollLuck& luck, RollSet rolls) {
  RollChange sum{};
  rolls.each([&](Dice dice, double share) {
    const RollChange& change = luck[dice.index()];
    const auto weight = static_cast<float>(share);
    sum.win += weight * change.win;
    sum.win_gammon += weight * change.win_gammon;
    sum.lose_gammon += weight * change.lose_gammon;
  });
  return sum;
}

}  // namespace

void LuckRemover::estimate(std::span<Trial* const> trials) {
  Evaluator& evaluator = judge_->evaluator();
  samples_.clear();
  estimated_.clear();
  queries_.clear();
  for (Trial* trial : trials) {
    if (evaluator.estimates_luck(trial->node.board)) {
      estimated_.push_back(trial);
      queries_.push_back(trial->node.query());
    } else {
      samples_.push_back({.trial = trial, .rolls = possible(*trial)});
    }
  }
  lucks_.resize(queries_.size());
  evaluator.estimate_luck(queries_, lucks_);
  for (std::size_t i = 0; i < estimated_.size(); ++i) {
    book_estimate(*estimated_[i], lucks_[i]);
  }
  play_samples(Breadth::kNarrowest, false);
}

void LuckRemover::book_estimate(Trial& trial, const RollLuck& luck) {
  const Slopes slopes = slopes_of(trial);
  const RollSet all = possible(trial);
  const RollChange usual = mean_of(luck, all);
  double squares = 0;
  for (int roll = 0; roll < kRollCount; ++roll) {
    const double value = slopes.of(luck[roll]);
    squares += kRolls[roll].weight() * value * value;
  }
  const double variance =
      std::max((squares / kThrows) - (slopes.of(usual) * slopes.of(usual)), 0.0);
  const double volatility = std::sqrt(variance) * trial.weight / trial.unit() *
                            (trial.node.stakes.has_cube ? kCubeShare : 1);

  const RollSet group = all & group_of(job_->rules.variant, rolled(trial), volatility);
  const RollChange came = mean_of(luck, group);
  const RollChange change{.win = usual.win - came.win,
                          .win_gammon = usual.win_gammon - came.win_gammon,
                          .lose_gammon = usual.lose_gammon - came.lose_gammon};
  trial.book_change(change, slopes.of(change));
  if (group.size() > 1) {
    samples_.push_back({.trial = &trial, .rolls = group});
  }
}

void LuckRemover::play_out(std::span<Trial* const> trials, bool make_plays) {
  samples_.clear();
  for (Trial* trial : trials) {
    samples_.push_back({.trial = trial, .rolls = possible(*trial)});
  }
  play_samples(Breadth::kNarrow, make_plays);
}

void LuckRemover::play_samples(Breadth breadth, bool make_plays) {
  turns_.clear();
  for (const Sample& sample : samples_) {
    sample.rolls.each([&](Dice dice, double /*share*/) {
      turns_.push_back({.node = &sample.trial->node, .dice = dice});
    });
  }
  choices_.resize(turns_.size());
  judge_->choose(turns_, breadth, choices_);

  const Choice* next = choices_.data();
  for (const Sample& sample : samples_) {
    Trial& trial = *sample.trial;
    const CubeInfo theirs = trial.node.stakes.swapped();
    const Dice came = rolled(trial);
    const Choice* played = next;
    sample.rolls.each([&](Dice dice, double share) {
      const Choice& choice = *next++;
      played = dice == came ? &choice : played;
      trial.book(choice.chances.flipped(),
                 -judge_->cube_judge().quick_value(choice.board, choice.chances, theirs),
                 dice == came ? share - 1 : share);
    });
    if (make_plays) {
      trial.hand_over(played->board, played->chances);
    }
  }
}

/// The worth of a change is taken to be linear, which keeps its mean at 0.
LuckRemover::Slopes LuckRemover::slopes_of(Trial& trial) {
  const Node& node = trial.node;
  if (!node.stakes.has_cube) {
    return {};
  }
  const Chances now = trial.known ? *trial.known : judge_->evaluator().evaluate_one(node.query());

  // The slope of the value, over about the distance that one roll moves the chance to win.
  constexpr float kStep = 0.05F;
  Chances low = now;
  Chances high = now;
  low.win = std::max(now.win - kStep, now.win_gammon);
  high.win = std::min(now.win + kStep, 1 - now.lose_gammon);
  const Node reply = node.after(node.board.swapped());
  const auto value = [&](const Chances& chances) {
    return -judge_->cube_judge().quick_value(reply.board, chances.flipped(), reply.stakes);
  };
  const auto payoff = [&](int points) { return judge_->cube().payoff(node.stakes, points); };
  return {.win = (value(high) - value(low)) / std::max(high.win - low.win, kStep / 50),
          .win_gammon = payoff(2) - payoff(1),
          .lose_gammon = payoff(-2) - payoff(-1)};
}

Dice LuckRemover::rolled(const Trial& trial) const {
  return dice_->draw(trial.number, trial.turn).dice;
}

/// The rolls that the trial's next turn may have.
RollSet LuckRemover::possible(const Trial& trial) const {
  return job_->bars_doubles(trial.turn) ? kNonDoubles : kEveryRoll;
}

}  // namespace nardy
