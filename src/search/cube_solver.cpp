#include "search/cube_solver.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <memory>

#include "support/parallel.hpp"

namespace nardy {

CubeValues CubeSolver::decide(const Board& board, const CubeInfo& stakes) {
  // There is more room for what may well serve this very question.
  const bool has_level = std::ranges::find(levels_, stakes, &Level::stakes) != levels_.end();
  if (remembered_ > (has_level ? 3 : 1) * kMostRemembered) {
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
    return bear_offs(level, board).at(board);
  }
  return best_action(level, [&](Level& at) { return holding(at, board, lost_turns); });
}

double CubeSolver::holding(Level& level, const Board& board, int lost_turns) {
  if (in_two_sided_table(board)) {
    const PairTable& replies = bear_offs(*level.swapped.level, board);
    return 0 - replies.mean_reply(replies.run_of(board))[0];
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

/// The level's table, grown to hold this board. It is solved along with every level that a game
/// can come to from there.
const PairTable& CubeSolver::bear_offs(Level& level, const Board& board) {
  PairTable::Extent extent = PairTable::extent_for(board);
  if (level.bear_offs.extent().covers(extent)) {
    return level.bear_offs;
  }
  std::vector<Level*> family{&level};
  for (std::size_t i = 0; i < family.size(); ++i) {
    extent.checkers = std::max(extent.checkers, family[i]->bear_offs.extent().checkers);
    for (Level* const next : {family[i]->swapped.level, family[i]->doubled.level}) {
      if (next != nullptr && std::ranges::find(family, next) == family.end()) {
        family.push_back(next);
      }
    }
  }
  for (Level* const member : family) {
    const auto lost = static_cast<float>(cube_.payoff(member->stakes, -1));
    remembered_ -= member->bear_offs.bytes();
    member->solved_pips = member->bear_offs.grow(extent, lost);
    remembered_ += member->bear_offs.bytes();
  }
  for (int pips = 1; pips <= extent.pips; ++pips) {
    solve_bear_offs(family, pips);
  }
  return level.bear_offs;
}

/// Takes those of the levels that lack it to this pip count.
void CubeSolver::solve_bear_offs(std::span<Level* const> family, int pips) {
  std::vector<Level*> unsolved;
  std::ranges::copy_if(family, std::back_inserter(unsolved),
                       [&](const Level* level) { return level->solved_pips < pips; });
  if (unsolved.empty()) {
    return;
  }
  std::vector<Level*> needed = unsolved;
  for (const Level* const level : unsolved) {
    if (Level* const doubled = level->doubled.level;
        doubled != nullptr && doubled->solved_pips >= pips) {
      needed.push_back(doubled);
    }
  }
  stop_if_asked();
  unsolved[0]->bear_offs.for_each_run(pips, [&](PairTable::Run run) {
    for (Level* const level : needed) {
      level->replies = level->swapped.level->bear_offs.mean_reply(run);
    }
    for (Level* const level : unsolved) {
      PairTable::Values values;
      for (std::size_t i = 0; i < run.count; ++i) {
        values[i] = best_action(*level, [&](const Level& at) { return -at.replies[i]; });
      }
      level->bear_offs.set(run, values);
    }
  });
}

}  // namespace nardy
