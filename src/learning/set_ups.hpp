// Positions to begin training games from, of the kinds that play from the start seldom reaches.
#pragma once

#include <cstdint>

#include "rules/board.hpp"
#include "rules/rules.hpp"
#include "support/random.hpp"

namespace nardy {

enum class SetUp : std::uint8_t {
  kStart,
  kRandomOpening,   ///< The start, and then up to 16 random plays.
  kScattered,       ///< Checkers anywhere.
  kWall,            ///< A block or a prime of four to seven points, with checkers behind it.
  kBackGame,        ///< Two or three points in the opponent's home. A wall in long nardy.
  kContainment,     ///< A checker hit late in its bear-off. A wall in long nardy.
  kContactBearOff,  ///< Bearing off past the opponent's last checkers. A wall in long nardy.
};

/// A valid board of an unfinished game. Where the rules cannot give that kind, it is scattered.
Board set_up(const Rules& rules, SetUp kind, Random& random);

}  // namespace nardy
