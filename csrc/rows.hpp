// Many positions as the bindings take them, and many results as they give them back.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "convert.hpp"
#include "engine/results.hpp"
#include "rules/stakes.hpp"

namespace nardy::python {

using IndexArray = py::array_t<std::int64_t, py::array::c_style>;

/// Row i has the rules and the stakes `terms[which[i]]`. Reading a row needs no GIL.
class Rows {
 public:
  using Terms = std::pair<Rules, std::optional<Stakes>>;

  Rows(ByteArray boards, std::vector<Terms> terms, IndexArray which)
      : boards_(std::move(boards)), terms_(std::move(terms)), which_(std::move(which)) {}

  [[nodiscard]] std::size_t size() const { return which_.size(); }
  [[nodiscard]] const std::vector<Terms>& terms() const { return terms_; }
  [[nodiscard]] std::size_t which(std::size_t row) const { return which_.data()[row]; }
  [[nodiscard]] const Rules& rules(std::size_t row) const { return terms_[which(row)].first; }
  [[nodiscard]] const std::optional<Stakes>& stakes(std::size_t row) const {
    return terms_[which(row)].second;
  }

  /// Throws InvalidPosition, naming the row.
  [[nodiscard]] Board board(std::size_t row) const {
    return board_at(boards_.data(), row, rules(row));
  }
  [[nodiscard]] Position position(std::size_t row) const {
    return {.rules = rules(row), .board = board(row)};
  }

 private:
  ByteArray boards_;
  std::vector<Terms> terms_;
  IndexArray which_;
};

inline Dice dice_at(const ByteArray& dice, std::size_t row) {
  return checked_dice(dice.data()[2 * row], dice.data()[(2 * row) + 1]);
}

/// uint8[4, 2]: from and to for each die played, and then zeros.
inline constexpr std::size_t kStepsBytes = 8;

inline void write_steps(Play play, std::uint8_t* out) {
  std::fill_n(out, kStepsBytes, 0);
  play.for_each_step([&](Step step) {
    *out++ = static_cast<std::uint8_t>(step.from);
    *out++ = static_cast<std::uint8_t>(step.to());
  });
}

/// An array for each field of these results, which are of one kind. Result i has the rows from
/// `offsets[i]` to `offsets[i + 1]`, and moves also have `boards` and `steps`. An optional field is
/// NaN where it has no value, and is left out if no row has one. If there is no row at all,
/// the arrays are those that the `example` would have.
py::dict columns_of(std::span<const Result> results,
                    const Result& example = std::vector<RankedMove>(1));

/// The columns of `answer(i, execution)` for each i, which the threads share out.
py::dict answer_each(std::size_t count,
                     const std::function<Result(std::size_t, const Execution&)>& answer,
                     int threads, py::handle progress);

}  // namespace nardy::python
