#include "search/cube_solver.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "support/lazy.hpp"
#include "support/parallel.hpp"

namespace nardy {

CubeValues CubeSolver::decide(const Board& board, const CubeInfo& stakes) {
  if (remembered_ > kMostRemembered) {
    levels_.clear();
    remembered_ = 0;
  }
  const auto hold = [&](const CubeInfo& at) {
    const Link link = level_of(at);
    return link.scale * holding(*link.level, board, kLostTurns);
  };
  return weigh_double(stakes, cube_.payoff(stakes, 1), hold, true);
}

CubeSolver::Link CubeSolver::level_of(CubeInfo stakes) {
  double scale = 1;
  if (!stakes.is_match()) {
    scale = std::exchange(stakes.cube, 1);
    stakes.limit /= static_cast<int>(scale);
  }
  if (const auto found = std::ranges::find(levels_, stakes, &Level::stakes);
      found != levels_.end()) {
    return {.level = &*found, .scale = scale};
  }
  Level& level = levels_.emplace_back();
  level.stakes = stakes;
  level.cashed = cube_.payoff(stakes, 1);
  level.swapped = level_of(stakes.swapped());
  level.doubled = stakes.may_double() ? level_of(stakes.doubled()) : Link{};
  return {.level = &level, .scale = scale};
}

/// The value before the cube decision, given `hold(level)`, the value after it.
template <typename Hold>
double CubeSolver::best_action(Level& level, const Hold& hold) {
  const double wait = hold(level);
  if (level.doubled.level == nullptr || wait >= level.cashed) {
    return wait;
  }
  double take = level.doubled.scale * hold(*level.doubled.level);
  take *= level.stakes.may_be_beavered() && take < 0 ? 2 : 1;
  return std::max(wait, std::min(take, level.cashed));
}

double CubeSolver::value(Level& level, const Board& board, int lost_turns) {
  if (board.finished()) {
    return cube_.payoff(level.stakes, game_.outcome(board));
  }
  if (in_two_sided_table(board)) {
    return value(level, index_of(board.mine), index_of(board.theirs));
  }
  return best_action(level, [&](Level& at) { return holding(at, board, lost_turns); });
}

double CubeSolver::holding(Level& level, const Board& board, int lost_turns) {
  if (in_two_sided_table(board)) {
    return holding(level, index_of(board.mine), index_of(board.theirs));
  }
  const auto [played, lost] = play_throws(level, board);
  if (lost > 0 && lost_turns > 0) {
    return (played - (lost * value(*level.swapped.level, board.swapped(), lost_turns - 1))) /
           kThrows;
  }
  return played / std::max(kThrows - lost, 1);
}

std::pair<double, int> CubeSolver::play_throws(Level& level, const Board& board) {
  const BoardKey key(board);
  if (const auto* found = level.others.find(key)) {
    return *found;
  }
  stop_if_asked();
  double played = 0;
  int lost = 0;
  const auto plays = std::make_unique<PlayList>();  // Off the stack of this recursion.
  for (const Dice dice : kRolls) {
    game_.generate(board, dice, *plays);
    if ((*plays)[0] == Play::none()) {
      lost += dice.weight();
      continue;
    }
    double least = std::numeric_limits<double>::max();
    plays->for_each([&](Play play) {
      least = std::min(least, value(*level.swapped.level, game_.after(board, play), kLostTurns));
    });
    played -= dice.weight() * least;
  }
  remembered_ += kEntryBytes;
  level.others.insert(key, {played, lost});
  return {played, lost};
}

double CubeSolver::value(Level& level, HomeIndex mine, HomeIndex theirs) {
  const std::size_t homes = lazy<TwoSidedTable>().homes();
  level.bear_offs.resize(homes);
  std::vector<float>& row = level.bear_offs[mine];
  if (row.empty()) {
    stop_if_asked();
    row.assign(homes, kUnknown);
    row[0] = static_cast<float>(cube_.payoff(level.stakes, -1));
    remembered_ += homes * sizeof(float);
  }
  if (std::isnan(row[theirs])) {
    row[theirs] = static_cast<float>(
        best_action(level, [&](Level& at) { return holding(at, mine, theirs); }));
  }
  return row[theirs];
}

double CubeSolver::holding(Level& level, HomeIndex mine, HomeIndex theirs) {
  const TwoSidedTable& table = lazy<TwoSidedTable>();
  Level& reply = *level.swapped.level;
  value(reply, theirs, 0);  // Makes the row.
  const float* const replies = reply.bear_offs[theirs].data();
  double sum = 0;
  for (const Dice dice : kRolls) {
    double least = std::numeric_limits<double>::max();
    for (const HomeIndex result : table.results(mine, dice)) {
      const float known = replies[result];
      // NOLINTNEXTLINE(readability-suspicious-call-argument): the roll changes hands.
      least = std::min(least, std::isnan(known) ? value(reply, theirs, result) : known);
    }
    sum -= dice.weight() * least;
  }
  return sum / kThrows;
}

}  // namespace nardy
