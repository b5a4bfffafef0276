// Variance reduction: takes the luck of each roll out of a trial's result.
//
// Luck is how much better the roll that came is than the average roll. Its mean is 0 however badly
// it is measured, so taking it away narrows the results without moving them.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "rollout/roll_set.hpp"
#include "rollout/trial.hpp"
#include "rollout/trial_dice.hpp"
#include "rules/facts.hpp"

namespace nardy {

template <Game G>
class LuckRemover {
 public:
  LuckRemover(const Job& job, const TrialDice& dice, Chooser<G>& judge)
      : job_(&job), dice_(&dice), judge_(&judge) {}

  /// Books the luck of each trial's next roll, with the help of the judge's luck network.
  ///
  /// An estimate leaves a share of the luck, which on a volatile turn is too much. There the
  /// network only says how lucky the roll's group is, and the rolls of that group are played.
  void estimate(std::span<Trial* const> trials) {
    samples_.clear();
    for (Trial* trial : trials) {
      const RollSet all = possible(*trial);
      const std::optional<RollLuck> luck = judge_->evaluator().estimate_luck(trial->node.board);
      if (!luck) {
        samples_.push_back({.trial = trial, .rolls = all});
        continue;
      }
      const RollSet group = all & group_of(rolled(*trial), volatility(*luck));
      ChanceSum sum;
      all.each([&](Dice dice, double share) { sum.add((*luck)[dice.index()], share); });
      group.each([&](Dice dice, double share) { sum.add((*luck)[dice.index()], -share); });
      const Chances change = sum.over(1);
      trial->book_change(change, worth(change, *trial));
      if (group.size() > 1) {
        samples_.push_back({.trial = trial, .rolls = group});
      }
    }
    play_samples(Breadth::kNarrowest, false);
  }

  /// Books the luck of each trial's next roll by playing all 21. With `make_plays`, the judge's
  /// play of the roll that came is made as well.
  void play_out(std::span<Trial* const> trials, bool make_plays) {
    samples_.clear();
    for (Trial* trial : trials) {
      samples_.push_back({.trial = trial, .rolls = possible(*trial)});
    }
    play_samples(Breadth::kNarrow, make_plays);
  }

 private:
  /// Rolls to play for a trial, among them the one that came.
  struct Sample {
    Trial* trial;
    RollSet rolls;
  };

  void play_samples(Breadth breadth, bool make_plays) {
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
      const auto book = [&](const Choice& choice, double weight) {
        trial.book(choice.chances.flipped(),
                   -judge_->quick_value(choice.board, choice.chances, theirs), weight);
      };
      const Dice came = rolled(trial);
      const Choice* played = next;
      sample.rolls.each([&](Dice dice, double share) {
        played = dice == came ? next : played;
        book(*next++, share);
      });
      book(*played, -1);
      if (make_plays) {
        trial.hand_over(played->board, played->chances);
      }
    }
  }

  [[nodiscard]] Dice rolled(const Trial& trial) const {
    return dice_->draw(trial.number, trial.turn).dice;
  }

  /// The rolls that the trial's next turn may have.
  [[nodiscard]] RollSet possible(const Trial& trial) const {
    return job_->opening && trial.turn == 0 ? kNonDoubles : kEveryRoll;
  }

  /// The rolls to play beside the one that came. Those whose sums agree modulo a small number hold
  /// every face about equally, so a group's luck is small and easy to estimate.
  static RollSet group_of(Dice came, double volatility) {
    constexpr LuckSampling kSampling = facts_of(G::kVariant).luck_sampling;
    if (volatility <= kSampling.calm) {
      return RollSet::where([&](Dice dice) { return dice == came; });
    }
    return volatility <= kSampling.mild ? with_like_sum<7>(came)
                                        : with_like_sum<kSampling.groups>(came);
  }

  template <int kModulus>
  static RollSet with_like_sum(Dice came) {
    const auto residue = [](Dice dice) { return (dice.high + dice.low) % kModulus; };
    return RollSet::where([&](Dice dice) { return residue(dice) == residue(came); });
  }

  /// The standard deviation of the rolls' luck, in points.
  static double volatility(const RollLuck& luck) {
    double sum = 0;
    double squares = 0;
    kEveryRoll.each([&](Dice dice, double share) {
      const double equity = luck[dice.index()].equity();
      sum += share * equity;
      squares += share * equity * equity;
    });
    return std::sqrt(std::max(squares - (sum * sum), 0.0));
  }

  /// What a change to the chances is worth at the stakes. It is linear, to keep its mean at 0.
  double worth(const Chances& change, Trial& trial) {
    const CubeInfo& stakes = trial.node.stakes;
    if (!stakes.has_cube) {
      return change.equity() + 1;
    }
    if (!trial.known) {
      judge_->evaluator().evaluate({&trial.node.board, 1}, {&trial.known.emplace(), 1});
    }
    const auto payoff = [&](int points) { return judge_->cube().payoff(stakes, points); };
    return (change.win * worth_of_winning(trial.node, *trial.known)) +
           (change.win_gammon * (payoff(2) - payoff(1))) +
           (change.lose_gammon * (payoff(-2) - payoff(-1)));
  }

  /// The slope of the value, over about the distance that one roll moves the chance to win.
  [[nodiscard]] double worth_of_winning(const Node& node, const Chances& now) const {
    constexpr float kStep = 0.05F;
    Chances low = now;
    Chances high = now;
    low.win = std::max(now.win - kStep, now.win_gammon);
    high.win = std::min(now.win + kStep, 1 - now.lose_gammon);
    const auto value = [&](const Chances& chances) {
      return -judge_->quick_value(node.board.swapped(), chances.flipped(), node.stakes.swapped());
    };
    return (value(high) - value(low)) / std::max(high.win - low.win, kStep / 50);
  }

  const Job* job_;
  const TrialDice* dice_;
  Chooser<G>* judge_;
  std::vector<Sample> samples_;
  std::vector<Turn> turns_;
  std::vector<Choice> choices_;
};

}  // namespace nardy
