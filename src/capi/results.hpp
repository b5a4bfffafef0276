// From the engine's types to the caller's structs.
#pragma once

#include <array>
#include <limits>

#include "capi/nardy.h"
#include "search/cube_model.hpp"

namespace nardy::capi {

/// Does nothing if `out` is NULL.
inline void write(const Board& board, nardy_board* out) {
  if (out != nullptr) {
    board.to_array(reinterpret_cast<std::uint8_t*>(out));
  }
}

/// Does nothing if `out` is NULL.
inline void write(Play play, nardy_move* out) {
  if (out != nullptr) {
    *out = {};
    play.for_each_step([&](Step step) {
      out->steps[out->count++] = {.source = static_cast<std::uint8_t>(step.from),
                                  .target = static_cast<std::uint8_t>(step.to())};
    });
  }
}

/// Puts chances and equities in the terms of one call's stakes.
class Reporter {
 public:
  Reporter(const Rules& rules, const Stakes& stakes)
      : stakes_(stakes), scale_(CubeModel(MatchTable::of(rules.variant)).scale(stakes)) {}

  [[nodiscard]] double equity(double value) const { return scale_.equity(value); }

  template <typename Real>
  [[nodiscard]] nardy_evaluation evaluation(const std::array<Real, kChanceCount>& chances,
                                            double equity) const {
    const auto [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = chances;
    const double cubeless =
        (2.0 * win) - 1 + win_gammon + win_backgammon - lose_gammon - lose_backgammon;
    return {.win = win,
            .win_gammon = win_gammon,
            .win_backgammon = win_backgammon,
            .lose_gammon = lose_gammon,
            .lose_backgammon = lose_backgammon,
            .equity = equity,
            .cubeless_equity = stakes_.has_cube ? cubeless : equity,
            .match_win = stakes_.is_match() ? scale_.match_win(equity)
                                            : std::numeric_limits<double>::quiet_NaN()};
  }

 private:
  Stakes stakes_;
  EquityScale scale_;
};

}  // namespace nardy::capi
