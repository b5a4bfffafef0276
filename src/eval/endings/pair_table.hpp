// A value for each pair of small homes, which is solved for many opposing homes at once.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <vector>

#include "rules/board.hpp"

namespace nardy {

/// The values are for the side on roll. A home's place is its rank by pips.
class PairTable {
 public:
  /// The most that a side may have. Checkers are 4, 5 or 6.
  struct Extent {
    int checkers = 0;
    int pips = 0;

    [[nodiscard]] bool covers(Extent other) const {
      return checkers >= other.checkers && pips >= other.pips;
    }
  };

  /// One home on roll against neighbouring places, enough of them to fill the compiler's vectors.
  struct Run {
    std::size_t mine;
    std::size_t first;
    std::size_t count;
  };
  using Values = std::array<double, 32>;

  /// The least that covers a bear-off.
  static Extent extent_for(const Board& board);

  /// Makes room for this extent, with the value `lost` where the other side has finished. Returns
  /// the pips up to which it is still solved: none if the number of checkers has changed.
  int grow(Extent extent, float lost);

  [[nodiscard]] Extent extent() const { return extent_; }
  [[nodiscard]] std::size_t bytes() const { return values_.size() * sizeof(float); }

  [[nodiscard]] Run run_of(const Board& board) const;
  [[nodiscard]] float at(const Board& board) const;
  void set(Run run, const Values& values);

  /// Visits the pairs whose larger pip count is this one. With the counts in rising order, each
  /// pair comes after all that its plays lead to.
  void for_each_run(int pips, const std::function<void(Run)>& solve) const;

  /// For each pair of the run, the mean over the rolls of the least that this table gives the
  /// opponent after any play.
  [[nodiscard]] Values mean_reply(Run run) const;

 private:
  struct Homes;
  static const Homes& shared_homes(int checkers);

  template <std::size_t Width>
  [[nodiscard]] Values mean_reply_of(Run run) const;

  Extent extent_;
  const Homes* homes_ = nullptr;
  std::size_t places_ = 0;
  std::vector<float> values_;  ///< By the place of the opposing home, and then that of mine.
};

}  // namespace nardy
