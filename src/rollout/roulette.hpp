// Russian roulette: plays on only a share of the trials that have little left to tell.
//
// A trial that is stopped gets the evaluator's value. One that survives a chance of a half counts
// twice over for whatever it goes on to find beyond that value. So the mean is that of full games,
// however wrong the evaluator is.
#pragma once

#include <span>

#include "rollout/trial.hpp"
#include "rollout/trial_dice.hpp"
#include "search/chooser.hpp"

namespace nardy {

/// About how much variance the rest of a trial will add to its result, in some fixed unit: that of
/// the game's outcome at the present stake, and less in a race.
double doubt_of(const Trial& trial, const Chances& chances, const Chooser& judge);

class Roulette {
 public:
  Roulette(const TrialDice& dice, Chooser& judge) : dice_(&dice), judge_(&judge) {}

  /// Ends some of the trials, and raises the weight of others. They are about to roll.
  void spin(std::span<Trial* const> trials);

 private:
  const TrialDice* dice_;
  Chooser* judge_;
};

}  // namespace nardy
