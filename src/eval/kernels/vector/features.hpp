// Input set 2 for a vector's worth of sides at once. features/side_inputs.cpp defines what each
// input is, and features/feature_table.hpp names them.
//
// Each side has one byte of every vector. So a feature is a plain loop over the points, and its
// cost is shared among 16 to 64 sides.
#pragma once

#include "eval/kernels/vector/backgammon_features.hpp"
#include "eval/kernels/vector/long_nardy_features.hpp"

// NOLINTBEGIN(*-avoid-c-arrays, misc-definitions-in-headers)
namespace nardy {
namespace {

void put_planes(const Bytes* count, Bytes* out) {
  for (int plane = 0; plane < 5; ++plane) {
    for (int point = 0; point <= kOnBar; ++point) {
      *out++ = min(above(count[point], plane), plane < 4 ? 1 : 15);
    }
  }
}

void put_race(const Sides& side, const Bytes* record, Flags contact, Cursor out) {
  Bytes near_pips = 0;
  Bytes far_pips = 0;
  for (int point = 7; point <= kOnBar; ++point) {
    (point > 15 ? far_pips : near_pips) += side.from[point];
  }
  const Bytes left = side.from[1];
  out.put(record[offsetof(SideRecord, quarter_pips)], half_sum(near_pips, far_pips) >> 1,
          saturated_sum(near_pips, far_pips), side.from[7] + side.from[13] + side.from[19],
          side.rear, above(8, left), above(4, left), low_bits(left, 1) & (15 > left));

  const Bytes margin = record[offsetof(SideRecord, margin)];
  out.put(contact, margin >> 1, record[offsetof(SideRecord, lead)],
          unless(above(margin, 48) >> 1, contact),
          unless(opposing(side.reaches[7]), side.reaches[7]), side.count[0] > 0);
}

/// For each die, the steps that the spare checkers have, up to three each.
void put_spare_steps(const Sides& side, const Spares& spares, Cursor& out) {
  Bytes dice_without = 0;
  for (int die = 1; die <= 6; ++die) {
    Bytes steps = 0;
    for (int start = kOnBar; start > kOnBar - die; --start) {
      Bytes after_one = 0;
      Bytes after_two = 0;
      for (int point = start - die; point >= 1; point -= die) {
        const Flags is_open = side.passable[point];
        const Bytes after_three = after_two & is_open;
        after_two = after_one & is_open;
        after_one = spares.count[point + die] & is_open;
        steps += after_one + after_two + after_three;
      }
    }
    out.put(steps);
    dice_without += 1 > steps;
  }
  out.put(dice_without);
}

/// The stretch of six points ahead of a side that has most closed; of equals, the highest.
struct Barrier {
  explicit Barrier(const Sides& side) {
    Bytes in_six = 0;
    Bytes lowest = 0;
    for (int point = kLastPoint; point >= 1; --point) {
      in_six += side.obstacle[point];
      in_six = point + 6 <= kLastPoint ? in_six - (Bytes(0) + side.obstacle[point + 6]) : in_six;
      lowest = choose(in_six > strength, point, lowest);
      strength = max(strength, in_six);
    }
    // One with under three closed is put beyond the track.
    lowest = choose(strength > 2, lowest, 2 * kOnBar);
    for (int point = 1; point <= kLastPoint; ++point) {
      const Flags is_within = unless(lowest + 6 > point, lowest > point);
      closed[point] = is_within & side.obstacle[point];
      top = max(top, point & closed[point]);
      gaps += is_within & unless(side.passable[point], side.held[point]);
    }
  }

  Bytes strength = 0;
  Bytes top = 0;   ///< Its highest closed point.
  Bytes gaps = 0;  ///< Those that are still empty.
  ByPoint<Flags> closed;
};

void put_timing(const Sides& side, const Spares& spares, Cursor out) {
  put_spare_steps(side, spares, out);
  const Barrier ahead(side);
  const Flags is_stuck = ahead.strength > 4;
  const Bytes edge = choose(ahead.strength > 2, ahead.top + 1, kOnBar + 1);
  const Bytes to_close = side.is_backgammon ? 2 : 1;

  Bytes behind = 0;
  Bytes near = 0;
  Bytes pips_to_edge = 0;
  Bytes spares_on_own = 0;
  Bytes free = 0;
  Bytes in_hand = 0;
  for (int point = kOnBar; point >= 1; --point) {
    const Bytes checkers = side.count[point];
    const Flags is_past = edge > point;
    pips_to_edge = saturated_sum(pips_to_edge, unless(behind, is_past));
    behind += unless(checkers, is_past);
    near += unless(checkers, is_past) & (edge + 3 > point);

    // A checker has the pips down to the two point in hand, unless it is stuck or holds a barrier.
    const Flags holds = point == kOnBar ? nowhere() : opposing(ahead.closed[side.facing(point)]);
    spares_on_own += (checkers - to_close) & holds;
    if (point >= 3) {
      free += unless(checkers - (to_close & holds), unless(is_stuck, is_past));
      in_hand = saturated_sum(in_hand, free);
    }
  }
  in_hand = saturated_sum(in_hand, pips_to_edge & is_stuck);
  out.put(ahead.strength, above(ahead.strength, 4), ahead.top, ahead.gaps, behind, near,
          pips_to_edge >> 1, behind & is_stuck, (pips_to_edge >> 1) & is_stuck);
  // Up to 255, x * 171 / 1024 is x / 6.
  out.put((in_hand * 171) >> 10, above(24, in_hand >> 1), spares_on_own, free,
          side.from[1] - side.from[3], side.from[1] - side.from[4]);
}

void encode(const SideEncoding& encoding, const SideRecord* records, std::uint8_t* rows) {
  Bytes record[sizeof(SideRecord)];
  read_columns(reinterpret_cast<const std::uint8_t*>(records), sizeof(SideRecord), record);
  Sides side(record, encoding.is_backgammon);
  const Flags contact = record[offsetof(SideRecord, contact)] > 0;

  Bytes inputs[kSideInputs];
  put_planes(side.count, inputs);
  for (int i = kRulesAt; i < kRaceAt; ++i) {
    inputs[i] = encoding.rule_inputs[i - kRulesAt];
  }
  put_race(side, record, contact, Cursor(inputs + kRaceAt));
  if (any(contact)) {
    side.look_ahead();
    Spares spares;
    if (side.is_backgammon) {
      backgammon::put_contact(side, Cursor(inputs + kContactAt));
      backgammon::find_spares(side, spares);
      backgammon::put_points(side, spares, inputs + kPointsAt);
    } else {
      long_nardy::put_contact(side, Cursor(inputs + kContactAt));
      long_nardy::find_spares(side, spares);
      long_nardy::put_points(side, spares, inputs + kPointsAt);
    }
    put_timing(side, spares, Cursor(inputs + kTimingAt));
    for (int i = kContactAt; i < kSideInputs; ++i) {
      inputs[i] = inputs[i] & contact;
    }
  } else {
    for (int i = kContactAt; i < kSideInputs; ++i) {
      inputs[i] = 0;
    }
  }
  write_rows(inputs, encoding.limits, kSideInputs, rows);
}

}  // namespace
}  // namespace nardy
// NOLINTEND(*-avoid-c-arrays, misc-definitions-in-headers)
