#include "rollout/first_turns.hpp"

#include <utility>

namespace nardy {

const SharedTurn& FirstTurns::from(const Node& node) {
  for (Start& start : starts_) {
    if (start.board == node.board && start.turn.stakes == node.stakes) {
      start.is_used = true;
      return start.turn;
    }
  }
  const RollSet rolls = job_->bars_doubles(0) ? kNonDoubles : kEveryRoll;
  starts_.push_back(
      {.board = node.board, .turn = played(node, rolls, job_->truncate != 1), .is_used = true});
  return starts_.back().turn;
}

void FirstTurns::forget_unused() {
  starts_.remove_if([](Start& start) { return !std::exchange(start.is_used, false); });
}

SharedTurn FirstTurns::played(const Node& node, RollSet rolls, bool with_replies) {
  const std::array<ChosenPlay, kRollCount> choices = judge_->choose_for_each_roll(node);
  SharedTurn turn{.stakes = node.stakes, .rolls = {}, .usual = {}};
  ChanceSum sum;
  rolls.each([&](Dice dice, double share) {
    const ChosenPlay& choice = choices[dice.index()];
    const Node next = node.after(choice.board);
    SharedTurn::Roll& roll = turn.rolls[dice.index()];
    roll.play = choice.play;
    roll.judged = choice.chances;
    if (with_replies && !next.board.finished()) {
      roll.reply = std::make_unique<SharedTurn>(played(next, kEveryRoll, false));
    }
    const Chances theirs = roll.reply ? roll.reply->usual.chances : roll.judged;
    roll.worth = {.chances = theirs.flipped(),
                  .value = -judge_->cube_judge().quick_value(next.board, theirs, next.stakes)};
    sum.add(roll.worth.chances, share);
    turn.usual.value += share * roll.worth.value;
  });
  turn.usual.chances = sum.over(1);
  return turn;
}

}  // namespace nardy
