// From the engine's types to the caller's structs.
#pragma once

#include <limits>

#include "capi/nardy.h"
#include "engine/results.hpp"

namespace nardy::capi {

/// Does nothing if `out` is NULL.
inline void write(const Board& board, nardy_board* out) {
  if (out != nullptr) {
    board.to_array(reinterpret_cast<std::uint8_t*>(out));
  }
}

inline nardy_step step_of(Step step) {
  return {.source = static_cast<std::uint8_t>(step.from),
          .target = static_cast<std::uint8_t>(step.to())};
}

/// Does nothing if `out` is NULL.
inline void write(Play play, nardy_move* out) {
  if (out != nullptr) {
    *out = {};
    play.for_each_step([&](Step step) { out->steps[out->count++] = step_of(step); });
  }
}

inline constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();

inline nardy_evaluation evaluation_of(const Evaluation& evaluation) {
  const auto [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = evaluation.chances;
  return {.win = win,
          .win_gammon = win_gammon,
          .win_backgammon = win_backgammon,
          .lose_gammon = lose_gammon,
          .lose_backgammon = lose_backgammon,
          .equity = evaluation.equity,
          .cubeless_equity = evaluation.cubeless_equity,
          .match_win = evaluation.match_win.value_or(kAbsent)};
}

}  // namespace nardy::capi
