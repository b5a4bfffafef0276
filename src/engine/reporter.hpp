// Makes results from what a search or a rollout has found.
#pragma once

#include "engine/results.hpp"
#include "rollout/comparison.hpp"

namespace nardy {

/// Makes the results of one call.
class Reporter {
 public:
  Reporter(const Rules& rules, Behaviour behaviour, const CubeInfo& stakes)
      : stakes_(stakes),
        scale_(stakes.has_cube ? CubeModel(MatchTable::of(rules.variant, behaviour)).scale(stakes)
                               : EquityScale{}) {}
  Reporter(const Job& job, const Comparison& comparison)
      : Reporter(job.rules, job.behaviour(), comparison.stakes()) {}

  [[nodiscard]] Evaluation evaluation(const Assessment& assessment) const;
  [[nodiscard]] CubeAnalysis cube(const Assessment& assessment) const;
  [[nodiscard]] std::vector<RankedMove> moves(std::span<const RankedPlay> ranking) const;
  [[nodiscard]] Evaluation evaluation(const Chances& chances, double equity) const;

  /// From a rollout. The cube's comparison is of cube_candidates().
  [[nodiscard]] Evaluation evaluation(const Comparison& comparison, std::size_t candidate) const;
  [[nodiscard]] CubeAnalysis cube(const Comparison& comparison) const;

 private:
  [[nodiscard]] Evaluation evaluation(const std::array<double, kChanceCount>& chances,
                                      double equity) const;

  CubeInfo stakes_;
  EquityScale scale_;
};

/// No double and, if the rules allow one, double and take.
std::vector<Candidate> cube_candidates(const Node& node);

}  // namespace nardy
