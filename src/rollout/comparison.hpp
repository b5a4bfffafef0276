// Positions that are rolled out on the same dice, and what their trials say so far.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rollout/job.hpp"
#include "rollout/totals.hpp"

namespace nardy {

/// Where a candidate stands with its first cube decision.
enum class FirstCube : std::uint8_t { kOpen, kHeld, kDoubled };

struct Candidate {
  Board board;
  bool opponent_on_roll = false;  ///< As after a play. The result is still for the other side.
  FirstCube cube = FirstCube::kOpen;
};

/// The stakes and all results are those of the side whose choice it is.
///
/// Trials begin from *starts*. A candidate is one start, or two where its first cube decision is
/// close enough to be rolled out as well: one with the cube held, and one with it turned.
class Comparison {
 public:
  /// Comparisons with different `dice` get different rolls from one seed.
  Comparison(const Job& job, const CubeInfo& stakes, const std::vector<Candidate>& candidates,
             std::uint64_t dice = 0);

  [[nodiscard]] std::size_t size() const { return candidates_.size(); }
  [[nodiscard]] const CubeInfo& stakes() const { return stakes_; }
  [[nodiscard]] const std::vector<Candidate>& starts() const { return starts_; }
  [[nodiscard]] std::size_t candidate_of(std::size_t start) const;

  /// Whether a trial goes on, game after game, until its match is won. That is so in a duel.
  [[nodiscard]] bool plays_matches() const { return plays_matches_; }

  /// Added to a trial's number to find its dice.
  [[nodiscard]] std::uint64_t dice_offset() const { return dice_offset_; }

  [[nodiscard]] Totals& totals() { return totals_; }
  [[nodiscard]] const Totals& totals() const { return totals_; }

  [[nodiscard]] std::int64_t trials(std::size_t candidate) const;
  [[nodiscard]] std::array<double, kChanceCount> chances(std::size_t candidate) const;
  [[nodiscard]] Mean equity(std::size_t candidate) const;

  /// How much better `first` did than `second`, over the trials that they share.
  [[nodiscard]] Mean lead(std::size_t first, std::size_t second) const;

  /// The start of a first cube action that trails the other by this many errors, if one does.
  [[nodiscard]] std::optional<std::size_t> beaten_action(std::size_t candidate,
                                                         double errors) const;

  /// What one more trial would do to the mean, if it had an outcome that has not come up yet.
  [[nodiscard]] double least_error(std::size_t candidate) const;

 private:
  struct Entry {
    std::size_t start;
    bool split;  ///< The next start is the same with the cube turned.
    bool exact;
  };

  /// The start that the best cube action leads to, and what to multiply its mean by. That is 0
  /// after a pass, which is worth the cube for certain.
  struct Branch {
    std::size_t start;
    double factor;
    Mean equity;
  };

  /// The two starts of a first cube decision, as the side that may double sees them.
  struct Actions {
    double sign;    ///< To that side's view and back.
    double beaver;  ///< 2 where the double would be beavered, and otherwise 1.
    Mean wait;
    Mean take;
  };

  [[nodiscard]] Actions actions(std::size_t held) const;
  [[nodiscard]] Branch branch(std::size_t candidate) const;

  CubeInfo stakes_;
  std::uint64_t dice_offset_;
  double unseen_swing_;
  bool plays_matches_;
  std::vector<Entry> candidates_;
  std::vector<Candidate> starts_;
  Totals totals_{0};
};

}  // namespace nardy
