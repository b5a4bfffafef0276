// Looks ahead a number of rolls, for many positions at once.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "eval/board_key.hpp"
#include "search/chooser.hpp"
#include "search/player.hpp"

namespace nardy {

/// Depth 0 is the evaluator alone. Each further depth averages over the next 21 rolls, each played
/// as at depth 0.
///
/// The tree grows a level at a time, so that an evaluator sees many boards a call. It is valued
/// afterwards, once for each way that the cube could go. It stops as a Chooser does.
class Search {
 public:
  Search(const Rules& rules, const Player& player);

  /// A player of trials prunes every roll, and solves no cube.
  [[nodiscard]] bool is_rollout_player() const { return is_rollout_player_; }

  [[nodiscard]] Chooser& chooser() { return chooser_; }

  void assess(std::span<const Node> nodes, int depth, std::span<Assessment> assessments);
  Assessment assess(const Node& node, int depth);

 private:
  static constexpr std::size_t kLeaf = ~std::size_t{0};

  struct Level {
    std::vector<Node> nodes;
    std::vector<Chances> chances;
    std::vector<std::size_t> children;  ///< The first of 21 on the next level, or kLeaf.
    std::vector<double> changes;        ///< For Disagreement::scatter: its square below each node.
  };

  /// A root's best play of each roll.
  struct Expansion {
    BoardKey key;
    CubeInfo stakes;
    std::array<ChosenPlay, kRollCount> choices;
  };

  void grow(std::span<const Node> roots, int depth);
  void expand(int ply, int depth);
  [[nodiscard]] const Expansion* recall(const Node& node) const;
  void remember(const Node& node, std::span<const ChosenPlay> choices);
  void average(int ply, int depth);
  [[nodiscard]] Disagreement disagreement_at(std::size_t root, int depth) const;
  CubeValues decide(int ply, std::size_t node, const CubeInfo& stakes);
  double holding(int ply, std::size_t node, const CubeInfo& stakes);

  Chooser chooser_;
  int depth_;
  bool is_rollout_player_;
  bool measures_disagreement_;
  std::vector<Chances> first_look_;  ///< The evaluator's own chances for each root.
  std::array<Level, kMaxDepth + 1> levels_;
  std::span<const Efficiencies* const> efficiencies_;  ///< Of the last level.

  /// A play that passes a filter is searched again one ply deeper, and its first ply is the same.
  std::vector<Expansion> expansions_;
  std::size_t expansions_made_ = 0;

  std::vector<Query> queries_;
  std::vector<RolledNode> turns_;
  std::vector<std::size_t> children_;  ///< Where each of `turns_` leads.
  std::vector<ChosenPlay> choices_;
};

}  // namespace nardy
