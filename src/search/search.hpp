// Looks ahead a number of rolls, for many positions at once.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "search/chooser.hpp"
#include "search/player.hpp"

namespace nardy {

/// A position's worth to the side on roll, before it rolls.
struct Assessment {
  Chances chances;
  CubeValues cube;  ///< `cube.best()` is the value.
};

/// Depth 0 is the evaluator alone. Each further depth averages over the next 21 rolls, each played
/// as at depth 0.
///
/// The tree grows a level at a time, so that an evaluator sees many boards a call. It is valued
/// afterwards, once for each way that the cube could go.
template <Game G>
class Search {
 public:
  Search(const G& game, const Player& player)
      : chooser_(game, player.model, player.depth >= 2 ? kCacheSlots : 0),
        hurries_(player.filter == Filter::kRollout) {}

  /// Whether it plays trials, and so prunes every roll and solves no cube.
  [[nodiscard]] bool hurries() const { return hurries_; }

  [[nodiscard]] Chooser<G>& chooser() { return chooser_; }

  void assess(std::span<const Node> nodes, int depth, std::span<Assessment> assessments) {
    std::size_t group = chooser_.turns_at_once() * kRollCount;
    for (int ply = 0; ply < depth; ++ply) {
      group = std::max<std::size_t>(group / kRollCount, 1);
    }
    for (std::size_t first = 0; first < nodes.size(); first += group) {
      const auto roots = nodes.subspan(first, std::min(group, nodes.size() - first));
      grow(roots, depth);
      for (std::size_t root = 0; root < roots.size(); ++root) {
        const auto& [board, stakes] = roots[root];
        const auto solved = hurries_ ? std::nullopt : chooser_.solve_cube(board, stakes);
        assessments[first + root] = {.chances = levels_[0].chances[root],
                                     .cube = solved ? *solved : decide(0, root, stakes)};
      }
    }
  }

  Assessment assess(const Node& node, int depth) {
    Assessment assessment;
    assess({&node, 1}, depth, {&assessment, 1});
    return assessment;
  }

 private:
  static constexpr std::size_t kCacheSlots = 1 << 12;
  static constexpr std::size_t kLeaf = ~std::size_t{0};

  struct Level {
    std::vector<Node> nodes;
    std::vector<Chances> chances;
    std::vector<std::size_t> children;  ///< The first of 21 on the next level, or kLeaf.
    std::vector<std::optional<Efficiencies>> efficiencies;  ///< Only on the last level.
  };

  void grow(std::span<const Node> roots, int depth) {
    Level& top = levels_[0];
    top.nodes.assign(roots.begin(), roots.end());
    top.chances.resize(roots.size());
    if (depth == 0) {
      boards_.resize(roots.size());
      std::ranges::transform(roots, boards_.begin(), &Node::board);
      chooser_.evaluator().evaluate(boards_, top.chances);
    }
    // The first roll looks at every play, so that depth 1 is exactly the mean of depth 0.
    for (int ply = 0; ply < depth; ++ply) {
      expand(levels_[ply], ply == 0 && !hurries_ ? Breadth::kAll : Breadth::kNarrow,
             levels_[ply + 1]);
    }
    levels_[depth].children.assign(levels_[depth].nodes.size(), kLeaf);
    estimate_efficiencies(levels_[depth]);
    for (int ply = depth - 1; ply >= 0; --ply) {
      average(levels_[ply + 1], levels_[ply]);
    }
  }

  void expand(Level& level, Breadth breadth, Level& next) {
    turns_.clear();
    level.children.clear();
    for (const Node& node : level.nodes) {
      level.children.push_back(node.board.finished() ? kLeaf : turns_.size());
      if (!node.board.finished()) {
        for (const Dice dice : kRolls) {
          turns_.push_back({.node = &node, .dice = dice});
        }
      }
    }
    choices_.resize(turns_.size());
    chooser_.choose(turns_, breadth, choices_);
    next.nodes.resize(turns_.size());
    next.chances.resize(turns_.size());
    for (std::size_t i = 0; i < turns_.size(); ++i) {
      next.nodes[i] = {.board = choices_[i].board, .stakes = turns_[i].node->stakes.swapped()};
      next.chances[i] = choices_[i].chances;
    }
  }

  void estimate_efficiencies(Level& leaves) {
    if (std::ranges::none_of(leaves.nodes, [](const Node& n) { return n.stakes.has_cube; })) {
      return;
    }
    leaves.efficiencies.resize(leaves.nodes.size());
    std::ranges::transform(leaves.nodes, leaves.efficiencies.begin(), [&](const Node& node) {
      return chooser_.efficiencies(node.board, node.stakes);
    });
  }

  static void average(const Level& next, Level& level) {
    for (std::size_t i = 0; i < level.nodes.size(); ++i) {
      if (level.children[i] == kLeaf) {
        level.chances[i] = Chances::certain(outcome<G>(level.nodes[i].board));
        continue;
      }
      ChanceSum sum;
      for (const Dice dice : kRolls) {
        sum.add(next.chances[level.children[i] + dice.index()].flipped(), dice.weight());
      }
      level.chances[i] = sum.over(kThrows);
    }
  }

  [[nodiscard]] CubeValues decide(int ply, std::size_t node, const CubeInfo& stakes) const {
    const auto hold = [&](const CubeInfo& at) { return holding(ply, node, at); };
    return levels_[ply].nodes[node].board.finished()
               ? CubeValues{.no_double = hold(stakes)}
               : chooser_.cube().decide(stakes, hold, ply == 0);
  }

  [[nodiscard]] double holding(int ply, std::size_t node, const CubeInfo& stakes) const {
    const Level& level = levels_[ply];
    const Board& board = level.nodes[node].board;
    if (board.finished() || !stakes.has_cube) {
      return chooser_.holding(board, level.chances[node], stakes, std::nullopt);
    }
    if (level.children[node] == kLeaf) {
      return chooser_.holding(board, level.chances[node], stakes, level.efficiencies[node]);
    }
    double sum = 0;
    for (const Dice dice : kRolls) {
      const std::size_t child = level.children[node] + dice.index();
      sum -= dice.weight() * decide(ply + 1, child, stakes.swapped()).best();
    }
    return sum / kThrows;
  }

  Chooser<G> chooser_;
  bool hurries_;
  std::array<Level, kMaxDepth + 1> levels_;
  std::vector<Board> boards_;
  std::vector<Turn> turns_;
  std::vector<Choice> choices_;
};

}  // namespace nardy
