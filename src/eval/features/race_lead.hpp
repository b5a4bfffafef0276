// How far a side is ahead in the race.
#pragma once

#include <algorithm>
#include <cmath>

#include "rules/board.hpp"

namespace nardy::features {

/// The lead in pips of a side that is on roll. The roll is worth four.
inline int lead_of(const Side& side, const Side& opponent) { return opponent.pips - side.pips + 4; }

/// A lead in twelfths of the race's natural spread, from -48 to 48.
inline int margin_of(const Side& side, const Side& opponent) {
  const float spread = std::sqrt(static_cast<float>(side.pips + opponent.pips));
  const auto lead = static_cast<float>(lead_of(side, opponent));
  return std::clamp(static_cast<int>(12 * lead / spread), -48, 48);
}

}  // namespace nardy::features
