// Variance reduction: takes the luck of each roll out of a trial's result.
//
// Luck is how much better the roll that came is than the average roll. Its mean is 0 however badly
// it is measured, so taking it away narrows the results without moving them.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "rollout/trial.hpp"
#include "rollout/trial_dice.hpp"
#include "rules/facts.hpp"

namespace nardy {

template <Game G>
class LuckRemover {
 public:
  LuckRemover(const Job& job, const TrialDice& dice, Chooser<G>& judge)
      : job_(&job), dice_(&dice), judge_(&judge) {}

  /// Books the luck of the trial's next roll, if the judge can estimate it and little is at stake.
  /// An estimate leaves a share of the luck, which on a volatile turn is worth the 21 rolls.
  bool estimate(Trial& trial) {
    const std::optional<RollLuck> luck = judge_->evaluator().estimate_luck(trial.node.board);
    if (!luck) {
      return false;
    }
    ChanceSum sum;
    double squares = 0;
    for (const Dice dice : kRolls) {
      const Chances& change = (*luck)[dice.index()];
      sum.add(change, share(trial, dice));
      squares += share(trial, dice) * (change.equity() + 1) * (change.equity() + 1);
    }
    const double mean = sum.over(1).equity() + 1;
    constexpr double kCalm = facts_of(G::kVariant).calm_turn;
    if (squares - (mean * mean) > kCalm * kCalm) {
      return false;
    }
    sum.add((*luck)[rolled(trial).index()], -1);
    const Chances change = sum.over(1);
    trial.book_change(change, worth(change, trial));
    return true;
  }

  /// Books the luck of each trial's next roll by playing all 21. With `make_plays`, the judge's
  /// play of the roll that came is made as well.
  void play_out(std::span<Trial* const> trials, Breadth breadth, bool make_plays) {
    turns_.clear();
    for (const Trial* trial : trials) {
      for (const Dice dice : kRolls) {
        turns_.push_back({.node = &trial->node, .dice = dice});
      }
    }
    choices_.resize(turns_.size());
    judge_->choose(turns_, breadth, choices_);

    const Choice* choices = choices_.data();
    for (Trial* trial : trials) {
      const Stakes theirs = trial->node.stakes.swapped();
      const auto book = [&](const Choice& choice, double weight) {
        trial->book(choice.chances.flipped(), -judge_->value(choice.board, choice.chances, theirs),
                    weight);
      };
      for (const Dice dice : kRolls) {
        book(choices[dice.index()], share(*trial, dice));
      }
      const Choice& played = choices[rolled(*trial).index()];
      book(played, -1);
      if (make_plays) {
        trial->hand_over(played.board, played.chances);
      }
      choices += kRollCount;
    }
  }

 private:
  [[nodiscard]] Dice rolled(const Trial& trial) const {
    return dice_->draw(trial.number, trial.turn).dice;
  }

  /// The chance of this roll on the trial's next turn.
  [[nodiscard]] double share(const Trial& trial, Dice dice) const {
    if (job_->opening && trial.turn == 0) {
      return dice.is_double() ? 0 : dice.weight() / static_cast<double>(kThrows - kFaces);
    }
    return dice.weight() / static_cast<double>(kThrows);
  }

  /// What a change to the chances is worth at the stakes. It is linear, to keep its mean at 0.
  double worth(const Chances& change, Trial& trial) {
    const auto& [board, stakes] = trial.node;
    if (!stakes.has_cube) {
      return change.equity() + 1;
    }
    if (!trial.known) {
      judge_->evaluator().evaluate({&board, 1}, {&trial.known.emplace(), 1});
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
      return -judge_->value(node.board.swapped(), chances.flipped(), node.stakes.swapped());
    };
    return (value(high) - value(low)) / std::max(high.win - low.win, kStep / 50);
  }

  const Job* job_;
  const TrialDice* dice_;
  Chooser<G>* judge_;
  std::vector<Turn> turns_;
  std::vector<Choice> choices_;
};

}  // namespace nardy
