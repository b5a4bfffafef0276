// The engine as every caller sees it: rules, a judge, and scratch space that is kept between calls.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "engine/analyst.hpp"
#include "engine/results.hpp"
#include "engine/weights/shipped.hpp"
#include "support/pool.hpp"

namespace nardy {

/// Any number of threads may call one engine at once.
class Engine {
 public:
  Engine(const Rules& rules, Model model)
      : rules_(rules), model_(with_cube_network(std::move(model))) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const Model& model() const { return model_; }

  [[nodiscard]] Evaluation evaluate(const Node& node, int depth) const;

  /// These two throw InvalidArgument if the game is over.
  [[nodiscard]] CubeAnalysis analyse_cube(const Node& node, int depth) const;
  [[nodiscard]] Choice best_move(const Node& node, Dice dice, int depth) const;

  /// Every legal move, best first; none if the game is over. Those that lead to `included` reach
  /// the full depth.
  [[nodiscard]] std::vector<RankedMove> rank(const Node& node, Dice dice, int depth, Filter filter,
                                             std::span<const Board> included,
                                             const Execution& execution) const;

  /// The best move of each of kRolls; none if the game is over.
  [[nodiscard]] std::vector<RankedMove> roll_table(const Node& node, int depth,
                                                   const Execution& execution) const;

 private:
  /// Lends `work` an analyst of this depth. One that an exception interrupts is not used again.
  template <typename Work>
  auto consult(int depth, const Work& work) const;

  [[nodiscard]] Reporter reporter(const Node& node) const {
    return {rules_, model_.behaviour, node.stakes};
  }

  Rules rules_;
  Model model_;
  mutable std::array<Pool<Analyst>, kMaxDepth + 1> analysts_;
};

/// Throws InvalidArgument if the game is over.
void check_cube_decision(const Node& node);

}  // namespace nardy
