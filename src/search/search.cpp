#include "search/search.hpp"

#include <algorithm>
#include <cmath>

#include "support/parallel.hpp"

namespace nardy {
namespace {

constexpr std::size_t kMostExpansions = 48;

/// A rollout meets a board twice within a turn, and a search within a few thousand boards.
std::size_t cache_slots(const Player& player) {
  if (player.depth >= 2) {
    return 1 << 12;
  }
  return player.depth == 1 || player.filter == Filter::kRollout ? 1 << 10 : 0;
}

}  // namespace

Search::Search(const Rules& rules, const Player& player)
    : chooser_(rules, player.model, cache_slots(player)),
      depth_(player.depth),
      is_rollout_player_(player.filter == Filter::kRollout),
      measures_disagreement_(player.model.has_tables && !is_rollout_player_) {}

void Search::assess(std::span<const Node> nodes, int depth, std::span<Assessment> assessments) {
  std::size_t group = chooser_.turns_at_once() * kRollCount;
  for (int ply = 0; ply < depth; ++ply) {
    group = std::max<std::size_t>(group / kRollCount, 1);
  }
  for (std::size_t first = 0; first < nodes.size(); first += group) {
    const auto roots = nodes.subspan(first, std::min(group, nodes.size() - first));
    grow(roots, depth);
    for (std::size_t root = 0; root < roots.size(); ++root) {
      const Node& node = roots[root];
      const auto solved =
          is_rollout_player_ ? std::nullopt : chooser_.cube_judge().solve(node.board, node.stakes);
      assessments[first + root] = {.chances = levels_[0].chances[root],
                                   .cube = solved ? *solved : decide(0, root, node.stakes),
                                   .disagreement = disagreement_at(root, depth)};
    }
  }
}

Assessment Search::assess(const Node& node, int depth) {
  Assessment assessment;
  assess({&node, 1}, depth, {&assessment, 1});
  return assessment;
}

void Search::grow(std::span<const Node> roots, int depth) {
  stop_if_asked();
  Level& top = levels_[0];
  top.nodes.assign(roots.begin(), roots.end());
  top.chances.resize(roots.size());
  if (depth == 0 || measures_disagreement_) {
    queries_.resize(roots.size());
    std::ranges::transform(roots, queries_.begin(), &Node::query);
    chooser_.evaluator().evaluate(queries_, top.chances);
  }
  if (depth > 0) {
    first_look_ = top.chances;
  }
  for (int ply = 0; ply < depth; ++ply) {
    expand(ply, depth);
  }
  levels_[depth].children.assign(levels_[depth].nodes.size(), kLeaf);
  efficiencies_ = chooser_.cube_judge().efficiencies(levels_[depth].nodes);
  for (int ply = depth - 1; ply >= 0; --ply) {
    average(ply, depth);
  }
}

void Search::expand(int ply, int depth) {
  Level& level = levels_[ply];
  Level& next = levels_[ply + 1];
  const auto set_child = [&](std::size_t child, const Node& parent, const ChosenPlay& choice) {
    next.nodes[child] = parent.after(choice.board);
    next.chances[child] = choice.chances;
  };
  const auto running =
      std::ranges::count_if(level.nodes, [](const Node& node) { return !node.board.finished(); });
  next.nodes.resize(running * kRollCount);
  next.chances.resize(next.nodes.size());

  level.children.clear();
  turns_.clear();
  children_.clear();
  std::size_t child = 0;
  for (const Node& node : level.nodes) {
    level.children.push_back(node.board.finished() ? kLeaf : child);
    if (node.board.finished()) {
      continue;
    }
    const Expansion* const known = ply == 0 && depth > 1 ? recall(node) : nullptr;
    for (const Dice dice : kRolls) {
      if (known != nullptr) {
        set_child(child++, node, known->choices[dice.index()]);
      } else {
        turns_.push_back({.node = &node, .dice = dice});
        children_.push_back(child++);
      }
    }
  }

  // The first roll looks at every play, so that depth 1 is exactly the mean of depth 0.
  const Breadth breadth = ply == 0 && !is_rollout_player_ ? Breadth::kAll : Breadth::kNarrow;
  choices_.resize(turns_.size());
  chooser_.choose(turns_, breadth, choices_);
  for (std::size_t i = 0; i < turns_.size(); ++i) {
    set_child(children_[i], *turns_[i].node, choices_[i]);
  }
  for (std::size_t i = 0; depth == 1 && depth_ > 1 && i < turns_.size(); i += kRollCount) {
    remember(*turns_[i].node, std::span(choices_).subspan(i, kRollCount));
  }
}

const Search::Expansion* Search::recall(const Node& node) const {
  const BoardKey key(node.board);
  const auto found = std::ranges::find_if(expansions_, [&](const Expansion& expansion) {
    return expansion.key == key && expansion.stakes == node.stakes;
  });
  return found == expansions_.end() ? nullptr : &*found;
}

void Search::remember(const Node& node, std::span<const ChosenPlay> choices) {
  const std::size_t place = expansions_made_++ % kMostExpansions;
  Expansion& expansion =
      place < expansions_.size() ? expansions_[place] : expansions_.emplace_back();
  expansion.key = BoardKey(node.board);
  expansion.stakes = node.stakes;
  std::ranges::copy(choices, expansion.choices.begin());
}

void Search::average(int ply, int depth) {
  Level& level = levels_[ply];
  const Level& next = levels_[ply + 1];
  level.changes.assign(level.nodes.size(), 0);
  for (std::size_t i = 0; i < level.nodes.size(); ++i) {
    if (level.children[i] == kLeaf) {
      level.chances[i] = Chances::certain(chooser_.game().outcome(level.nodes[i].board));
      continue;
    }
    const bool is_last = ply + 1 == depth;
    ChanceSum sum;
    double changes = 0;
    for (const Dice dice : kRolls) {
      const std::size_t child = level.children[i] + dice.index();
      sum.add(next.chances[child].flipped(), dice.weight());
      changes += is_last ? 0 : dice.weight() * next.changes[child];
    }
    const Chances mean = sum.over(kThrows);
    const double change = mean.equity() - level.chances[i].equity();
    level.changes[i] = is_last ? change * change : changes / kThrows;
    level.chances[i] = mean;
  }
}

Disagreement Search::disagreement_at(std::size_t root, int depth) const {
  if (depth == 0 || !measures_disagreement_) {
    return {};
  }
  const Level& top = levels_[0];
  return {.drift = static_cast<float>(top.chances[root].equity() - first_look_[root].equity()),
          .scatter = static_cast<float>(std::sqrt(top.changes[root]))};
}

CubeValues Search::decide(int ply, std::size_t node, const CubeInfo& stakes) {
  const Level& level = levels_[ply];
  const Board& board = level.nodes[node].board;
  if (board.finished() || !stakes.has_cube) {
    return chooser_.cube_judge().decide(board, level.chances[node], stakes, nullptr);
  }
  if (ply > 0 && level.children[node] == kLeaf) {
    return chooser_.cube_judge().decide(board, level.chances[node], stakes, efficiencies_[node]);
  }
  const auto hold = [&](const CubeInfo& at) { return holding(ply, node, at); };
  return weigh_double(stakes, chooser_.cube().payoff(stakes, 1), hold, ply == 0);
}

double Search::holding(int ply, std::size_t node, const CubeInfo& stakes) {
  const Level& level = levels_[ply];
  if (level.children[node] == kLeaf) {
    return chooser_.cube_judge().holding(level.nodes[node].board, level.chances[node], stakes,
                                         efficiencies_[node]);
  }
  double sum = 0;
  for (const Dice dice : kRolls) {
    const std::size_t child = level.children[node] + dice.index();
    sum -= dice.weight() * decide(ply + 1, child, stakes.swapped()).best();
  }
  return sum / kThrows;
}

}  // namespace nardy
