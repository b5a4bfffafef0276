// The inputs that are backgammon's own, for many sides at once.
#pragma once

#include "eval/kernels/vector/sides.hpp"
#include "eval/kernels/vector/threats.hpp"

// NOLINTBEGIN(misc-definitions-in-headers)
namespace nardy {
namespace {
namespace backgammon {

Flags is_blot(const Sides& side, int point) {
  return unless(side.held[point], side.stacked[point]);
}
Flags is_target(const Sides& side, int point) { return opposing(is_blot(side, kOnBar - point)); }

/// Whether the opponent's last checker is on a point of the track or has yet to reach it.
Flags is_exposed(const Sides& side, int point) { return opposing(side.reaches[kOnBar - point]); }

void put_escapes(const Sides& side, Cursor& out) {
  Bytes to_rear = 0;
  Bytes to_next = 0;
  Bytes from_bar = 0;
  Bytes most = 0;
  for (int point = 1; point <= kOnBar; ++point) {
    const Flags is_next = unless(side.from[point] > 1, side.from[point + 1] > 1);
    if (point < 15 && !any(is_next | side.is_rear(point))) {
      continue;
    }
    from_bar = side.throws_denied(point);
    to_rear += from_bar & side.is_rear(point);
    to_next += from_bar & is_next;
    most = point >= 15 && point <= kLastPoint ? max(most, from_bar) : most;
  }
  out.put(to_rear, to_next, from_bar, most);
}

/// The checkers that have yet to pass the opponent's last one.
void put_engagement(const Sides& side, Cursor& out) {
  Bytes engaged = 0;
  Bytes near_pips = 0;
  Bytes far_pips = 0;
  for (int point = kOnBar; point >= 1; --point) {
    const Flags is_engaged = opposing(side.reaches[kOnBar + 1 - point]);
    engaged += side.count[point] & is_engaged;
    (point > 12 ? far_pips : near_pips) += engaged & is_engaged;
  }
  Bytes blots = 0;
  Bytes home_blots = 0;
  Bytes near_blots = 0;
  Bytes blocking = 0;
  for (int point = 1; point <= kLastPoint; ++point) {
    blots += is_blot(side, point) & is_exposed(side, point);
    blocking += side.stacked[point] & is_exposed(side, point);
    home_blots = point <= 6 ? home_blots + is_blot(side, point) : home_blots;
    near_blots = point <= 12 ? blots : near_blots;
  }
  out.put(engaged, half_sum(near_pips, far_pips) >> 1, blots, home_blots, near_blots, blocking);
}

void put_anchors_and_builders(const Sides& side, Cursor& out) {
  Bytes anchors = 0;
  Bytes best_anchor = 0;
  for (int point = kLastPoint; point >= 18; --point) {
    anchors += side.stacked[point];
    best_anchor = choose(side.stacked[point], kOnBar - point, best_anchor);
  }
  // The pips down to the four point of the checkers on points 7 to 17.
  Bytes spare_pips = 0;
  for (int point = 5; point <= 17; ++point) {
    spare_pips += side.from[point < 7 ? 7 : point] - side.from[18];
  }
  out.put(anchors > 0, best_anchor, above(anchors, 1), side.from[19], spare_pips >> 1,
          above(20, spare_pips), side.from[3] - side.from[12]);
}

void put_last_points(const Sides& side, Cursor& out) {
  Bytes on_rear = 0;
  Bytes second = 0;
  Bytes on_second = side.count[0];
  for (int point = 1; point <= kOnBar; ++point) {
    const Flags is_ahead = side.held[point] & side.reaches[point + 1];
    on_rear += side.count[point] & side.is_rear(point);
    second = choose(is_ahead, point, second);
    on_second = choose(is_ahead, side.count[point], on_second);
  }
  out.put(low_bits(on_rear, 1), low_bits(on_rear + on_second, 1), on_rear, side.rear - second);
}

void put_contact(const Sides& side, Cursor out) {
  ByPoint<Flags> targets;
  for (int point = 1; point <= kLastPoint; ++point) {
    targets[point] = is_target(side, point);
  }
  put_threats(side, targets, out);
  put_escapes(side, out);

  const Bytes shut = side.closed_ahead[kOnBar];
  const Bytes dancing = (shut * shut) >> 0;
  const Wall wall = side.longest_wall();
  out.put(dancing, dancing & side.held[kOnBar], wall.length, above(wall.length, 3), wall.length > 5,
          wall.behind, wall.is_touched);
  put_engagement(side, out);
  put_anchors_and_builders(side, out);
  put_last_points(side, out);
}

void find_spares(const Sides& side, Spares& spares) {
  for (int point = 1; point <= kOnBar; ++point) {
    const Bytes checkers = side.count[point];
    const Flags is_idle = point == kOnBar ? nowhere() : ~is_exposed(side, point);
    spares.set(point, is_blot(side, point) | (checkers > 2) | (side.held[point] & is_idle),
               (checkers > 3) | (side.stacked[point] & is_idle), checkers > 4);
  }
}

/// Of the 36 throws, those that bring a checker to `point` from up to twelve points away, were no
/// point closed.
Bytes shots(const Sides& side, int point) {
  const Flags* const at = &side.held[point];
  Bytes pairs = 0;
  Bytes doubles = 0;
  for (int high = 1; high <= 6; ++high) {
    Flags by_double = at[high];
    for (int steps = 2; steps <= 4 && steps * high <= 12; ++steps) {
      by_double = by_double | at[steps * high];
    }
    doubles += by_double;
    for (int low = 1; low < high; ++low) {
      pairs += at[high] | at[low] | at[high + low];
    }
  }
  return pairs + pairs + doubles;
}

void put_points(const Sides& side, const Spares& spares, Bytes* out) {
  Bytes* const builders = out + kLastPoint;
  spares.count_behind(builders);
  for (int point = 1; point <= kLastPoint; ++point) {
    const Flags is_blot = is_target(side, point);
    // Up to 255, x * 171 / 512 is x / 3.
    out[point - 1] = any(is_blot) ? (((shots(side, point) + 2) * 171) >> 9) & is_blot : 0;
    builders[point - 1] =
        point <= 11 ? builders[point - 1] & unless(side.passable[point], side.stacked[point])
                    : side.closed_ahead[point] & side.held[point];
  }
}

}  // namespace backgammon
}  // namespace
}  // namespace nardy
// NOLINTEND(misc-definitions-in-headers)
