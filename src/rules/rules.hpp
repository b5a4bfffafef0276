// Which game is played, and under which options.
#pragma once

#include <cstdint>

#include "rules/points.hpp"

namespace nardy {

enum class Variant : std::uint8_t { kLongNardy, kBackgammon };

/// When a long-nardy side may hold six points in a row.
enum class BlockRule : std::uint8_t { kAhead, kHome, kNever, kFree };

/// Which doubles let a second checker leave the head. Only kAnyDouble reaches past the first turn.
enum class SecondFromHead : std::uint8_t { kDoubles, kBlocked, kAnyDouble };

struct Rules {
  Variant variant = Variant::kLongNardy;
  int checkers = kMaxCheckers;
  BlockRule block = BlockRule::kAhead;
  bool block_in_passing = false;
  SecondFromHead second_from_head = SecondFromHead::kDoubles;

  bool operator==(const Rules&) const = default;
};

}  // namespace nardy
