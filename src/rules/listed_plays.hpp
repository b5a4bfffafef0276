// The legal plays of many boards, between their listing and their writing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rules/play.hpp"
#include "rules/rules.hpp"

namespace nardy {

/// The size of a batch's result is known only when every row's plays are, so they wait as fans,
/// which are far smaller than the boards they stand for. Threads may fill neighbouring ones.
class alignas(64) ListedPlays {
 public:
  /// Checks the rows from `first` up to `end`, and sets each one's number of plays in `counts`.
  /// A finished game has none. The boards after the plays go straight to the front of `room`, which
  /// is quicker than to wait. It shrinks by them, and to nothing at the first row that does not
  /// fit.
  void list(const Rules& rules, const std::uint8_t* boards, const std::uint8_t* dice,
            std::size_t first, std::size_t end, std::int64_t* counts,
            std::span<std::uint8_t>& room);

  /// Writes the boards that had no room, from the same `boards`. Row i's begin at `offsets[i]`.
  void write(const std::uint8_t* boards, const std::int64_t* offsets, std::uint8_t* results) const;

 private:
  struct Row {
    PointSet targets;
    std::uint32_t fans;
  };

  void keep(std::span<const Fan> fans, PointSet targets);

  std::size_t first_ = 0;  ///< The first row that waits.
  std::vector<Row> rows_;
  std::vector<Fan> fans_;
  std::size_t fan_count_ = 0;
};

}  // namespace nardy
