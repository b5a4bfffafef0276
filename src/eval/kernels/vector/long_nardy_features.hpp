// The inputs that are long nardy's own, for many sides at once.
#pragma once

#include "eval/kernels/vector/sides.hpp"

// NOLINTBEGIN(misc-definitions-in-headers)
namespace nardy {
namespace {
namespace long_nardy {

/// Whether an opposing checker has yet to pass a point. The opponent's head always counts.
Flags in_the_way(const Sides& side, int point) {
  return point == 12 ? everywhere() : opposing(side.reaches[side.facing(point) + 1]);
}

void put_mobility(const Sides& side, Cursor& out) {
  Bytes dead_dice = 0;
  Bytes costly_dice = 0;
  for (int die = 1; die <= 6; ++die) {
    Bytes movers = 0;
    Bytes spares = 0;
    for (int point = die + 1; point < kLastPoint; ++point) {
      movers += side.held[point] & side.passable[point - die];
      spares += side.stacked[point] & side.passable[point - die];
    }
    const Flags head_can_move = side.passable[kLastPoint - die];
    movers += side.held[kLastPoint] & head_can_move;
    out.put(movers, spares);
    dead_dice += 1 > movers;
    costly_dice += unless(1 > spares, side.stacked[kLastPoint] & head_can_move);
  }
  out.put(dead_dice, costly_dice);
}

/// Returns how many of the six points ahead of the last checker are closed.
Bytes put_confinement(const Sides& side, Cursor& out) {
  Bytes no_die = 0;
  Bytes one_die = 0;
  Bytes two_dice = 0;
  Products hindrance;
  Bytes most_denied = 0;
  Bytes denied_to_rear = 0;
  Bytes closed_to_rear = 0;
  for (int point = 1; point <= kLastPoint; ++point) {
    if (!any(side.held[point])) {
      continue;
    }
    const Bytes checkers = side.count[point];
    const Bytes closed = side.closed_ahead[point];
    const Bytes denied = side.throws_denied(point) & side.held[point];
    no_die += checkers & (closed > 5);
    one_die += checkers & (closed > 4);
    two_dice += checkers & (closed > 3);
    hindrance.add(checkers, denied);
    most_denied = max(most_denied, denied);
    denied_to_rear += denied & side.is_rear(point);
    closed_to_rear += closed & side.is_rear(point);
  }
  out.put(no_die, one_die, two_dice, hindrance >> 3, most_denied, denied_to_rear);
  return closed_to_rear;
}

void put_contact(const Sides& side, Cursor out) {
  put_mobility(side, out);
  const Bytes closed_to_rear = put_confinement(side, out);

  const Bytes head = side.count[kLastPoint];
  const Bytes exits_closed = side.closed_ahead[kLastPoint] & side.held[kLastPoint];
  out.put(above(head, 7), above(head, 10), exits_closed, (head * exits_closed) >> 1);

  // The pips down to the two point of the checkers that are past the wall.
  const Wall wall = side.longest_wall();
  Bytes past = 0;
  Bytes time_in_hand = 0;
  for (int point = kLastPoint; point >= 3; --point) {
    past += side.count[point] & (wall.rear > point - 1);
    time_in_hand = saturated_sum(time_in_hand, past);
  }
  out.put(wall.length, above(wall.length, 3), wall.length > 5, wall.rear, wall.behind,
          above(time_in_hand, side.count[1]) >> 2);

  Bytes blocking = 0;
  Bytes stacks = 0;
  Bytes leader = 0;
  for (int point = kLastPoint; point >= 1; --point) {
    blocking += side.held[point] & in_the_way(side, point);
    stacks += side.stacked[point];
    leader = choose(side.held[point], point, leader);
  }
  out.put(blocking, stacks, leader, closed_to_rear, side.closed_ahead[7]);
}

void find_spares(const Sides& side, Spares& spares) {
  for (int point = 1; point <= kLastPoint; ++point) {
    const Bytes checkers = point == kLastPoint ? 0 : side.count[point];
    spares.set(point, side.stacked[point] | unless(side.held[point], in_the_way(side, point)),
               checkers > 2, checkers > 3);
  }
  spares.set(kOnBar, nowhere(), nowhere(), nowhere());
}

void put_points(const Sides& side, const Spares& spares, Bytes* out) {
  Bytes* const bearing = out + kLastPoint;
  spares.count_behind(bearing);
  for (int point = 1; point <= kLastPoint; ++point) {
    out[point - 1] = side.closed_ahead[point] & side.held[point];
    bearing[point - 1] = bearing[point - 1] & unless(side.passable[point], side.held[point]);
  }
}

}  // namespace long_nardy
}  // namespace
}  // namespace nardy
// NOLINTEND(misc-definitions-in-headers)
