// The second step of the normal effort: short rollouts for what a search has left in doubt.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/jobs.hpp"
#include "engine/reporter.hpp"
#include "engine/uncertainty.hpp"
#include "rules/position.hpp"

namespace nardy {

/// The most trials for one position, and the least uncertainties on which so many can improve: that
/// of a cubeless equity, and that of a loss.
struct Allowance {
  std::int64_t trials;
  int turns;  ///< Of each trial.
  double least_doubt;
  double least_loss_doubt;
};

/// Whether a cube decision is close enough for its equities to be settled, if nobody has said which
/// action was taken.
bool is_open_question(const Position& position, const CubeAnalysis& cube);

/// Whether trials could lessen the doubt. For moves, it must also be able to change which is best,
/// or the grade of an included one.
bool gains_by_short_rollouts(const Rules& rules, const Request& request, const Result& searched);

class ShortRollouts {
 public:
  /// `node` is what the request asks about. The execution must outlive this.
  ShortRollouts(const Rules& rules, const Model& model, const Request& request, const Node& node,
                const Execution& execution);

  /// For a result that gains by them.
  Result settled(const Result& searched);

 private:
  [[nodiscard]] Comparison rolled_out(const CubeInfo& stakes,
                                      const std::vector<Candidate>& candidates, double doubt) const;
  CubeAnalysis settled_cube(const CubeAnalysis& searched);

  /// These trials are cubeless, since a turned cube would multiply their noise and its own error is
  /// much the same after each play. They correct the chances, and the equities follow those.
  std::vector<RankedMove> settled_moves(std::vector<RankedMove> moves);

  /// Gives a move new chances, which are the opponent's, and an equity to match.
  void revalue(RankedMove& move, const Chances& theirs);

  const Request* request_;
  Node node_;
  const Execution* execution_;
  Allowance allowance_;
  Job job_;
  CubeJudge judge_;
  Reporter reporter_;
  Uncertainty uncertainty_;
};

}  // namespace nardy
