// Variance reduction: takes the luck of each roll out of a trial's result.
//
// Luck is how much better the roll that came is than the average roll. Its mean is 0 however badly
// it is measured, so taking it away narrows the results without moving them.
#pragma once

#include <span>
#include <vector>

#include "rollout/first_turns.hpp"
#include "rollout/roll_set.hpp"
#include "rollout/trial.hpp"
#include "rollout/trial_dice.hpp"
#include "search/chooser.hpp"

namespace nardy {

class LuckRemover {
 public:
  LuckRemover(const Job& job, const TrialDice& dice, Chooser& judge)
      : job_(&job), dice_(&dice), judge_(&judge), first_turns_(job, judge) {}

  /// Books the luck of each trial's next roll, with the help of the judge's luck network, and
  /// makes the judge's play.
  ///
  /// An estimate leaves a share of the luck, which on a volatile turn is too much. There the
  /// network only says how lucky the roll's group is, and the rolls of that group are played.
  /// The first two turns are played out in full, once for all the trials of a start.
  void estimate(std::span<Trial* const> trials);

  /// Call it only while no trial is running.
  void forget_unused_starts() { first_turns_.forget_unused(); }

  /// Books the luck of each trial's next roll by playing all 21. With `make_plays`, the judge's
  /// play of the roll that came is made as well.
  void play_out(std::span<Trial* const> trials, bool make_plays);

 private:
  /// Rolls to play for a trial, among them the one that came.
  struct Sample {
    Trial* trial;
    RollSet rolls;
  };

  /// What a unit of each of the chances is worth to the side on roll.
  struct Slopes {
    double win = 2;
    double win_gammon = 1;
    double lose_gammon = -1;

    [[nodiscard]] double of(const RollChange& change) const {
      return (change.win * win) + (change.win_gammon * win_gammon) +
             (change.lose_gammon * lose_gammon);
    }
  };

  void play_shared(Trial& trial, const SharedTurn& turn) const;
  void book_estimate(Trial& trial, const RollLuck& luck);
  static void note_surprise(Trial& trial, const Slopes& slopes);
  [[nodiscard]] RollSet group_of(const Trial& trial, double volatility) const;
  void play_samples();
  void book(Trial& trial, const ChosenPlay& choice, double share);
  Slopes slopes_of(Trial& trial);
  [[nodiscard]] Dice rolled(const Trial& trial) const;
  [[nodiscard]] RollSet possible(const Trial& trial) const;

  const Job* job_;
  const TrialDice* dice_;
  Chooser* judge_;
  FirstTurns first_turns_;
  std::vector<Trial*> estimated_;
  std::vector<Query> queries_;
  std::vector<RollLuck> lucks_;
  std::vector<Sample> samples_;
  std::vector<RolledNode> turns_;
  std::vector<ChosenPlay> choices_;
};

}  // namespace nardy
