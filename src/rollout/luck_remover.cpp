#include "rollout/luck_remover.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "rollout/roll_groups.hpp"
#include "rollout/roulette.hpp"

namespace nardy {
namespace {

/// What foretells the variance that the luck network leaves in a turn: it goes with the product of
/// the turn's volatility and the trial's surprise. Each has a floor, in points.
struct Forecast {
  double least_volatility;
  double least_surprise;
  double first_threshold;  ///< Of that product, from which the smallest groups are played.
};

/// In the order of Variant. These constants give the shortest time to an error, as found by
/// replaying trials in which all 21 rolls were recorded. Little depends on their exact values.
constexpr std::array<Forecast, 2> kForecasts{
    {{.least_volatility = 0.008, .least_surprise = 0.0025, .first_threshold = 0.0008},
     {.least_volatility = 0.035, .least_surprise = 0.1, .first_threshold = 0.001}}};
constexpr double kThresholdStep = 2.8;  ///< To each larger size of group.
constexpr double kRaceShare = 0.5;      ///< The network knows races better.
constexpr double kCubeShare = 0.4;      ///< A cube adds errors that no sampling takes away.
constexpr double kLeastDoubt = 0.4;     ///< Or a won game would get all 21 rolls at every turn.
constexpr double kFirstSurprise = 0.03;
constexpr double kSurpriseRate = 0.35;  ///< The weight of the latest turn.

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
    if (trial->turn == 0) {
      trial->known = evaluator.evaluate_one(trial->node.query());
      trial->first_doubt = doubt_of(*trial, *trial->known, *judge_);
      trial->surprise = kFirstSurprise;
      trial->shared = &first_turns_.from(trial->node);
    }
    const SharedTurn* const shared = std::exchange(trial->shared, nullptr);
    if (shared != nullptr && shared->stakes == trial->node.stakes) {
      play_shared(*trial, *shared);
    } else if (evaluator.estimates_luck(trial->node.board)) {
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
  play_samples();
}

void LuckRemover::play_shared(Trial& trial, const SharedTurn& turn) const {
  const int came = rolled(trial).index();
  const SharedTurn::Roll& roll = turn.rolls[came];
  trial.book(turn.usual.chances, turn.usual.value, 1);
  trial.book(roll.worth.chances, roll.worth.value, -1);
  trial.hand_over(judge_->game().after(trial.node.board, roll.play), &roll.judged);
  trial.shared = roll.reply.get();
}

/// The real play comes right after the sample of its roll, and so shares most of its work.
void LuckRemover::play_samples() {
  turns_.clear();
  for (const Sample& sample : samples_) {
    Trial& trial = *sample.trial;
    const Dice came = rolled(trial);
    sample.rolls.each([&](Dice dice, double /*share*/) {
      if (sample.rolls.size() > 1) {
        turns_.push_back({.node = &trial.node, .dice = dice, .only_for_luck = true});
      }
      if (dice == came) {
        turns_.push_back({.node = &trial.node, .dice = dice});
      }
    });
  }
  choices_.resize(turns_.size());
  judge_->choose_plays(turns_, Breadth::kNarrow, choices_);

  const ChosenPlay* next = choices_.data();
  for (const Sample& sample : samples_) {
    Trial& trial = *sample.trial;
    const Dice came = rolled(trial);
    const bool is_sampled = sample.rolls.size() > 1;
    const ChosenPlay* played = next;
    sample.rolls.each([&](Dice dice, double share) {
      if (is_sampled) {
        book(trial, *next++, dice == came ? share - 1 : share);
      }
      played = dice == came ? next++ : played;
    });
    // A play with no rival is not judged, but it is the same as its sample, which is.
    played -= is_sampled && !played->judged ? 1 : 0;
    trial.hand_over(played->board, played->judged ? &played->chances : nullptr);
  }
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
  note_surprise(trial, slopes);
  if (trial.known) {
    const RollChange& own = luck[rolled(trial).index()];
    Chances after = *trial.known;
    after.win += own.win - usual.win;
    after.win_gammon += own.win_gammon - usual.win_gammon;
    after.lose_gammon += own.lose_gammon - usual.lose_gammon;
    trial.foreseen = after.flipped();
  }

  const RollSet group = all & group_of(trial, std::sqrt(variance) / trial.unit());
  const RollChange came = mean_of(luck, group);
  const RollChange change{.win = usual.win - came.win,
                          .win_gammon = usual.win_gammon - came.win_gammon,
                          .lose_gammon = usual.lose_gammon - came.lose_gammon};
  trial.book_change(change, slopes.of(change));
  samples_.push_back({.trial = &trial, .rolls = group});
}

/// Where the luck network has just been wrong about a game, it is likely to be wrong again.
void LuckRemover::note_surprise(Trial& trial, const Slopes& slopes) {
  const std::optional<Chances> foreseen = std::exchange(trial.foreseen, std::nullopt);
  if (foreseen && trial.known) {
    const double error =
        slopes.of({.win = trial.known->win - foreseen->win,
                   .win_gammon = trial.known->win_gammon - foreseen->win_gammon,
                   .lose_gammon = trial.known->lose_gammon - foreseen->lose_gammon});
    trial.surprise += kSurpriseRate * ((std::abs(error) / trial.unit()) - trial.surprise);
  }
}

/// The rolls to play, among them the one that came. How many must not depend on that roll.
RollSet LuckRemover::group_of(const Trial& trial, double volatility) const {
  const auto variant = static_cast<std::size_t>(job_->rules.variant);
  const Forecast& forecast = kForecasts[variant];
  const Node& node = trial.node;
  const double stake = judge_->cube().scale(node.stakes).unit / trial.unit();
  const double variance = (volatility + (stake * forecast.least_volatility)) *
                          (trial.surprise + (stake * forecast.least_surprise)) *
                          (judge_->game().in_contact(node.board) ? 1 : kRaceShare) *
                          (node.stakes.has_cube ? kCubeShare : 1) * trial.weight * trial.weight;

  const Dice came = rolled(trial);
  RollSet group = RollSet::of(came);
  double threshold = forecast.first_threshold * std::max(trial.first_doubt, kLeastDoubt);
  for (const RollGroups& groups : kRollGroups[variant]) {
    group = variance > threshold ? groups[came.index()] : group;
    threshold *= kThresholdStep;
  }
  return group;
}

void LuckRemover::play_out(std::span<Trial* const> trials, bool make_plays) {
  turns_.clear();
  for (Trial* trial : trials) {
    possible(*trial).each([&](Dice dice, double /*share*/) {
      turns_.push_back({.node = &trial->node, .dice = dice});
    });
  }
  choices_.resize(turns_.size());
  judge_->choose(turns_, Breadth::kNarrow, choices_);

  const ChosenPlay* next = choices_.data();
  for (Trial* trial : trials) {
    const Dice came = rolled(*trial);
    const ChosenPlay* played = next;
    possible(*trial).each([&](Dice dice, double share) {
      played = dice == came ? next : played;
      book(*trial, *next++, dice == came ? share - 1 : share);
    });
    if (make_plays) {
      trial->hand_over(played->board, &played->chances);
    }
  }
}

void LuckRemover::book(Trial& trial, const ChosenPlay& choice, double share) {
  const CubeInfo theirs = trial.node.stakes.swapped();
  trial.book(choice.chances.flipped(),
             -judge_->cube_judge().quick_value(choice.board, choice.chances, theirs), share);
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
