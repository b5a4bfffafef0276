#include "engine/engine.hpp"

#include "support/error.hpp"

namespace nardy {

template <typename Work>
auto Engine::consult(int depth, const Work& work) const {
  check_depth(depth);
  std::unique_ptr<Analyst> analyst = analysts_[depth].take();
  if (!analyst) {
    analyst = make_analyst(rules_, {.model = model_, .depth = depth});
  }
  auto answer = work(*analyst);
  analysts_[depth].give(std::move(analyst));
  return answer;
}

Evaluation Engine::evaluate(const Node& node, int depth) const {
  return reporter(node).evaluation(
      consult(depth, [&](Analyst& analyst) { return analyst.assess(node); }));
}

void check_cube_decision(const Node& node) {
  if (node.board.finished()) {
    throw InvalidArgument("game_over", "the game is over, so there is no cube decision");
  }
}

CubeAnalysis Engine::analyse_cube(const Node& node, int depth) const {
  check_cube_decision(node);
  return reporter(node).cube(
      consult(depth, [&](Analyst& analyst) { return analyst.assess(node); }));
}

Choice Engine::best_move(const Node& node, Dice dice, int depth) const {
  if (node.board.finished()) {
    throw InvalidArgument("game_over", "the game is over, so there is no move to choose");
  }
  return consult(depth,
                 [&](Analyst& analyst) { return analyst.choose({.node = &node, .dice = dice}); });
}

std::vector<RankedMove> Engine::rank(const Node& node, Dice dice, int depth, Filter filter,
                                     std::span<const Board> included,
                                     const Execution& execution) const {
  check_depth(depth);
  if (node.board.finished()) {
    return {};
  }
  return consult(depth, [&](Analyst& analyst) {
    const Turn turn{.node = &node, .dice = dice};
    return reporter(node).moves(analyst.rank(turn, filter, included, execution));
  });
}

std::vector<RankedMove> Engine::roll_table(const Node& node, int depth,
                                           const Execution& execution) const {
  std::vector<RankedMove> rows;
  for (const Dice dice : kRolls) {
    if (const auto moves = rank(node, dice, depth, Filter::kNormal, {}, execution);
        !moves.empty()) {
      rows.push_back(moves[0]);
    }
  }
  return rows;
}

}  // namespace nardy
