#include "rules/move_in_progress.hpp"

#include <algorithm>

#include "rules/stepwise_turn.hpp"

namespace nardy {
namespace {

/// The smaller die comes first. Where either bears a checker off, it leaves the better one.
std::vector<Step> offered(const StepwiseTurn& turn) {
  std::vector<Step> steps;
  for (int die = 1; die <= kFaces && !turn.complete(); ++die) {
    for (const Point source : Each(turn.sources(die))) {
      const auto same = [&](Step step) { return step.from == source && step.to() == kOff; };
      if (source > die || std::ranges::none_of(steps, same)) {
        steps.push_back({.from = source, .die = die});
      }
    }
  }
  std::ranges::sort(steps, std::greater(),
                    [](Step step) { return std::pair(step.from, step.die); });
  return steps;
}

/// The judge of written moves names the rule that the steps so far break, if they break one.
Verdict refusal(const Rules& rules, const Board& board, Dice dice, std::span<const Hop> steps,
                const StepwiseTurn& turn, Numbering shown) {
  const Hop step = steps.back();
  const auto refuse = [&](Reason reason, std::string_view pattern) {
    return Verdict::illegal(reason, pattern, {{"from", shown(step.from)}, {"to", shown(step.to)}});
  };
  if (turn.complete()) {
    return refuse(Reason::kWrongDistance, "no more of the roll can be played");
  }
  Verdict verdict = judge(rules, board, dice, steps, shown);
  if (turn.board().mine.count[step.from] == 0) {
    return refuse(Reason::kNoChecker, "there is no checker to move on {from}");
  }
  const int distance = step.from - step.to;
  const auto fits = [&](int die) {
    return turn.unplayed()[die - 1] > 0 && (die == distance || (step.to == kOff && die > distance));
  };
  if (!fits(dice.high) && !fits(dice.low)) {
    return refuse(Reason::kWrongDistance,
                  "no die that is left moves a checker from {from} to {to}");
  }
  if (verdict.reason == Reason::kDiceUnused) {
    return refuse(verdict.reason, "after that step, less of the roll could be played than must be");
  }
  if (verdict.reason == Reason::kLegal) {  // The judge puts the steps in an order that works.
    const bool waits = contains(turn.board().mine.occupied, kBar);
    return refuse(waits ? Reason::kBarFirst : Reason::kDiceUnused,
                  "that step can be played only after another");
  }
  return verdict;
}

}  // namespace

MoveInProgress play_steps(const Rules& rules, const Board& board, Dice dice,
                          std::span<const Hop> steps, Numbering shown) {
  MoveInProgress move{.board = board, .next = {}, .unplayed = {}, .verdict = {}};
  if (board.finished()) {
    move.verdict = judge(rules, board, dice, steps);
    return move;
  }
  with_game(rules, [&]<Game G>(const G& game) {
    StepwiseTurn turn(game, board, dice);
    move.next = offered(turn);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const auto step = std::ranges::find_if(move.next, [&](Step each) {
        return each.from == steps[i].from && each.to() == steps[i].to;
      });
      if (step == move.next.end()) {
        move.verdict = refusal(rules, board, dice, steps.first(i + 1), turn, shown);
        break;
      }
      turn.take<G>(*step);
      move.next = offered(turn);
    }
    move.board = turn.board();
    for (int die = kFaces; die >= 1; --die) {
      move.unplayed.insert(move.unplayed.end(), turn.unplayed()[die - 1], die);
    }
    if (turn.complete() && move.verdict.reason == Reason::kLegal) {
      move.verdict = judge(rules, board, dice, steps);
    }
  });
  return move;
}

}  // namespace nardy
