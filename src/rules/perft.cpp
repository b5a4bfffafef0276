#include "rules/perft.hpp"

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "rules/game.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

/// The list is on the heap, since one for each level would overflow a small thread's stack.
template <Game G, typename Visit>
void for_each_child(const G& game, const Board& board, Visit&& visit) {
  const auto plays = std::make_unique<PlayList>();
  for (const Dice dice : kRolls) {
    game.generate(board, dice, *plays);
    plays->for_each([&](Play play) { visit(after<G>(board, play)); });
  }
}

template <Game G>
std::uint64_t count_children(const G& game, const Board& board, PlayList& plays) {
  std::uint64_t children = 0;
  for (const Dice dice : kRolls) {
    game.generate(board, dice, plays);
    children += plays.size();
  }
  return children;
}

template <Game G>
std::uint64_t count_leaves(const G& game, const Board& board, int depth, PlayList& last,
                           Worker& worker) {
  if (depth == 0 || board.finished()) {
    return 1;
  }
  if (depth == 1) {
    return count_children(game, board, last);
  }
  worker.advance();
  std::uint64_t leaves = 0;
  for_each_child(game, board, [&](const Board& child) {
    leaves += count_leaves(game, child, depth - 1, last, worker);
  });
  return leaves;
}

}  // namespace

std::uint64_t perft(const Rules& rules, const Board& board, int depth, const Execution& execution) {
  within(depth, 0, kMaxPerftDepth, "depth");
  if (depth == 0 || board.finished()) {
    return 1;
  }
  return with_game(rules, [&](const auto& game) {
    std::vector<Board> children;
    for_each_child(game, board, [&](const Board& child) { children.push_back(child); });
    std::atomic<std::uint64_t> leaves = 0;
    parallel(children.size(), execution, [&](Worker& worker) {
      const auto last = std::make_unique<PlayList>();
      for (std::size_t task = 0; worker.next(task);) {
        leaves += count_leaves(game, children[task], depth - 1, *last, worker);
      }
    });
    return leaves.load();
  });
}

}  // namespace nardy
