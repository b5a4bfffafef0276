#include "review/luck.hpp"

namespace nardy::review {
namespace {

using Equities = std::array<double, kRollCount>;

Equities roll_equities(const Engine& engine, const Board& board, const Stakes& stakes) {
  Equities equities{};
  Request request{
      .task = Task::kMoves, .board = board, .stakes = stakes, .top = 1, .options = {.depth = 0}};
  for (const Dice dice : kRolls) {
    request.dice = dice;
    equities[dice.index()] =
        std::get<std::vector<RankedMove>>(engine.run(request)).front().evaluation.equity;
  }
  return equities;
}

double mean(const Equities& equities, bool with_doubles) {
  double sum = 0;
  int throws = 0;
  for (const Dice dice : kRolls) {
    if (with_doubles || !dice.is_double()) {
      sum += dice.weight() * equities[dice.index()];
      throws += dice.weight();
    }
  }
  return sum / throws;
}

}  // namespace

double luck_of(const Engine& engine, const Board& board, const Stakes& stakes, Dice dice,
               std::optional<OpeningRule> opening) {
  const Equities mine = roll_equities(engine, board, stakes);
  if (!opening) {
    return mine[dice.index()] - mean(mine, true);
  }
  // Half of the throws would have let the opponent start.
  const Equities theirs = roll_equities(engine, board, stakes.swapped());
  const bool with_doubles = opening == OpeningRule::kReroll;
  return mine[dice.index()] - ((mean(mine, with_doubles) - mean(theirs, with_doubles)) / 2);
}

}  // namespace nardy::review
