// The usual inputs of other people's networks. The shipped networks have their own, in inputs.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "rules/game.hpp"

namespace nardy {

/// Tesauro's units for a point: whether it has one, two and three checkers, and half of the rest.
inline constexpr int kPointUnits = 4;

inline constexpr auto kUnitsOfCount = [] {
  std::array<std::array<float, kPointUnits>, kMaxCheckers + 1> units{};
  for (int count = 0; count <= kMaxCheckers; ++count) {
    units[count] = {static_cast<float>(count >= 1), static_cast<float>(count >= 2),
                    static_cast<float>(count >= 3), static_cast<float>(std::max(count - 3, 0)) / 2};
  }
  return units;
}();

inline float bar_unit(const Side& side) { return static_cast<float>(side.count[kBar]) / 2; }

inline float off_unit(const Side& side, const Rules& rules) {
  return static_cast<float>(side.off()) / static_cast<float>(rules.checkers);
}

/// The inputs of TD-Gammon. For each side, the units of its own points 1 to 24, the bar and the
/// checkers borne off; then two units for who is on roll, which is always the first side.
struct TesauroEncoding {
  static constexpr std::array kShape{(2 * ((kHead * kPointUnits) + 2)) + 2};

  template <Game G>
  static void write(const G& game, const Board& board, float* out) {
    for (const Side* side : {&board.mine, &board.theirs}) {
      for (Point point = 1; point <= kHead; ++point, out += kPointUnits) {
        std::memcpy(out, kUnitsOfCount[side->count[point]].data(), sizeof kUnitsOfCount[0]);
      }
      *out++ = bar_unit(*side);
      *out++ = off_unit(*side, game.rules());
    }
    out[0] = 1;
    out[1] = 0;
  }
};

/// The same units as channels along the track of the side on roll, so that a convolution finds
/// both sides' checkers on one point in one column. The bar and the off channels are constant.
struct PlaneEncoding {
  static constexpr std::array kShape{2 * (kPointUnits + 2), kHead};

  template <Game G>
  static void write(const G& game, const Board& board, float* out) {
    for (const Side* side : {&board.mine, &board.theirs}) {
      for (Point point = 1; point <= kHead; ++point) {
        const int count = side->count[side == &board.mine ? point : G::facing(point)];
        for (int unit = 0; unit < kPointUnits; ++unit) {
          out[(unit * kHead) + point - 1] = kUnitsOfCount[count][unit];
        }
      }
      out = std::fill_n(out + (kPointUnits * kHead), kHead, bar_unit(*side));
      out = std::fill_n(out, kHead, off_unit(*side, game.rules()));
    }
  }
};

}  // namespace nardy
