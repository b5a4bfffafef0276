#include "engine/rolls.hpp"

#include "rules/json_forms.hpp"

namespace nardy {

std::vector<RollRow> roll_table(const Engine& engine, const Board& board,
                                const std::optional<Stakes>& stakes, int depth,
                                const Execution& execution) {
  Request request{.task = Task::kMoves,
                  .board = board,
                  .stakes = stakes,
                  .top = 1,
                  .options = {.depth = depth}};
  std::vector<RollRow> rows;
  for (const Dice dice : kRolls) {
    request.dice = dice;
    const auto moves = std::get<std::vector<RankedMove>>(engine.run(request, execution));
    if (moves.empty()) {
      break;
    }
    rows.push_back({.dice = dice,
                    .play = moves[0].play,
                    .equity = moves[0].evaluation.equity,
                    .in_full = moves[0].play.size() == dice.steps() || moves[0].result.finished()});
    // Each search may be over before its first heartbeat is due.
    if (execution.heartbeat) {
      execution.heartbeat(rows.size());
    }
  }
  return rows;
}

std::vector<RollRow> replies(const Engine& engine, const Board& after,
                             const std::optional<Stakes>& stakes, int depth,
                             const Execution& execution) {
  if (after.finished()) {
    throw InvalidArgument("no_replies", "a move that ends the game has no replies");
  }
  return roll_table(engine, after, stakes ? std::optional(stakes->swapped()) : std::nullopt, depth,
                    execution);
}

Json to_json(const RollRow& row) {
  return Json::object(
      {{"dice", dice_json(row.dice)}, {"equity", row.equity}, {"in_full", row.in_full}});
}

}  // namespace nardy
