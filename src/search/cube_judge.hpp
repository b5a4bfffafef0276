// What a board with known chances is worth at the stakes: by the cube model, network and solver.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "eval/evaluator.hpp"
#include "rules/any_game.hpp"
#include "search/cube_ladder.hpp"
#include "search/node.hpp"

namespace nardy {

class CubeSolver;
class Inference;

/// One thread's own. Where `efficiencies` are null, the game's constant cube efficiency counts.
class CubeJudge {
 public:
  CubeJudge(const Rules& rules, const Model& model);
  CubeJudge(const CubeJudge&) = delete;
  CubeJudge& operator=(const CubeJudge&) = delete;
  ~CubeJudge();

  [[nodiscard]] const CubeModel& model() const { return model_; }

  /// Whether there is a cube network, and the cube can still be turned.
  [[nodiscard]] bool estimates(const CubeInfo& stakes) const {
    return network_ != nullptr && !stakes.is_dead();
  }

  /// The cube network's view of each node, or null where it has none. Valid until the next call.
  std::span<const Efficiencies* const> efficiencies(std::span<const Node> nodes);

  /// The value of playing on.
  double holding(const Board& board, const Chances& chances, const CubeInfo& stakes,
                 const Efficiencies* efficiencies);

  CubeValues decide(const Board& board, const Chances& chances, const CubeInfo& stakes,
                    const Efficiencies* efficiencies);

  /// The value before the cube decision, without the cube network. It serves where only the
  /// differences between like boards matter.
  double quick_value(const Board& board, const Chances& chances, const CubeInfo& stakes) {
    return stakes.has_cube ? decide(board, chances, stakes, nullptr).best() : chances.equity();
  }

  /// No estimate of the cube network gives a lower value. The stakes must have a cube.
  double least_value(const Board& board, const Chances& chances, const CubeInfo& stakes);

  /// The exact cube decision of a solved ending. It can take a tenth of a second, so it is for
  /// positions that someone asks about, and not for those inside a search.
  std::optional<CubeValues> solve(const Board& board, const CubeInfo& stakes);

 private:
  const CubeLadder& ladder(const CubeInfo& stakes);
  [[nodiscard]] double usual_efficiency(const Board& board) const;

  AnyGame game_;
  CubeModel model_;
  decltype(Model::cube_network) network_;
  bool solves_;
  std::vector<CubeLadder> ladders_;
  std::size_t last_ladder_ = 0;

  // Made when a cube first needs them.
  std::unique_ptr<Inference> inference_;
  std::unique_ptr<CubeSolver> solver_;

  std::vector<Query> queries_;
  std::vector<Efficiencies> estimates_;
  std::vector<const Efficiencies*> answers_;
};

}  // namespace nardy
