// The features that both input sets have. feature_table.hpp names them.
//
// Stored weights depend on every value here, and golden vectors hold them: add, but do not change.
#pragma once

#include "eval/features/inputs.hpp"
#include "eval/features/race_lead.hpp"
#include "eval/features/throws.hpp"
#include "eval/features/wall.hpp"

namespace nardy::features {

inline constexpr int kRaceInputs = 8;
inline constexpr int kContactInputs = 35;

/// Writes inputs one after another.
class Cursor {
 public:
  explicit Cursor(std::uint8_t* next) : next_(next) {}

  template <typename... Values>
  void put(Values... values) {
    ((*next_++ = static_cast<std::uint8_t>(values)), ...);
  }

 private:
  std::uint8_t* next_;
};

constexpr int above(int value, int threshold) { return std::max(value - threshold, 0); }

/// The checkers on some points, and the sum of those points.
struct Group {
  int checkers = 0;
  int pips = 0;
};

/// The group up to each point, so that any stretch of the track is one subtraction.
class RunningSums {
 public:
  explicit RunningSums(const Side& side) {
    static constexpr auto kOneChecker = [] {
      Packed packed{};
      for (Point point = 1; point <= kBar; ++point) {
        packed[point] = static_cast<std::uint16_t>((point << 4) + 1);
      }
      return packed;
    }();
    std::array<std::uint8_t, kLanes> counts;
    std::memcpy(counts.data(), &side, kLanes);  // What follows the counts is multiplied by 0.
    for (std::size_t point = 0; point < kLanes; ++point) {
      packed_[point] = static_cast<std::uint16_t>(counts[point] * kOneChecker[point]);
    }
    // One multiplication gives the running sums of the four numbers in a word.
    std::uint64_t running = 0;
    for (Point point = 0; point <= kBar; point += 4) {
      std::uint64_t word = 0;
      std::memcpy(&word, &packed_[point], sizeof word);
      running = (word + (running >> 48)) * 0x0001000100010001U;
      std::memcpy(&packed_[point], &running, sizeof running);
    }
  }

  [[nodiscard]] Group within(Point low, Point high = kBar) const {
    const int packed = packed_[std::max(high, low - 1)] - packed_[low - 1];
    return {.checkers = packed & 15, .pips = packed >> 4};
  }

 private:
  static constexpr std::size_t kLanes = 32;
  using Packed = std::array<std::uint16_t, kLanes>;

  Packed packed_;
};

inline void put_race(const Side& side, const RunningSums& sums, Cursor out) {
  const int left = sums.within(1).checkers;
  const Group outside = sums.within(kHomeEdge + 1);
  const int pips_to_home = outside.pips - (kHomeEdge * outside.checkers);
  const int crossovers = outside.checkers + sums.within(13).checkers + sums.within(19).checkers;
  out.put(side.pips / 4, pips_to_home / 4, std::min(pips_to_home, 24), crossovers, side.rearmost(),
          above(8, left), above(4, left), left < kMaxCheckers ? left % 2 : 0);
}

inline void put_contact(const Backgammon& /*game*/, const Side& side, const Side& opponent,
                        const RunningSums& sums, Cursor out) {
  const PointSet closed = Backgammon::facing_set(opponent.stacked);
  const Threats threat = kernels().threats({.occupied = side.occupied,
                                            .stacked = side.stacked,
                                            .open = kTrack & ~closed,
                                            .targets = Backgammon::facing_set(opponent.blots()),
                                            .unmade = between(3, 8) & ~side.stacked,
                                            .waiting = side.count[kBar]});
  out.put(threat.hits, threat.hits_outside_home, threat.double_hits, threat.pips_taken / 16,
          threat.points_made, threat.cannot_finish, threat.hits > 0);

  int fewest_escapes = kThrows;
  for (Point point = 15; point <= kHead; ++point) {
    fewest_escapes = std::min(fewest_escapes, escapes(point, closed));
  }
  const Point rear = side.rearmost();
  const Point next_rear = contains(side.stacked, rear) ? rear : highest(side.occupied ^ only(rear));
  out.put(kThrows - escapes(rear, closed), kThrows - escapes(next_rear, closed),
          kThrows - escapes(kBar, closed), kThrows - fewest_escapes);

  const int shut = size_of(opponent.stacked & kHome);
  const Wall wall = longest_wall(closed & below(rear));
  const int trapped = wall.length >= 3 ? sums.within(wall.rear + 1).checkers : 0;
  out.put(shut * shut, side.count[kBar] > 0 ? shut * shut : 0, wall.length, above(wall.length, 3),
          wall.length >= 6, trapped, wall.length >= 3 && contains(side.occupied, wall.rear + 1));

  // The checkers that have yet to pass the opponent's last one.
  const Point last_opponent = Backgammon::facing(opponent.rearmost());
  const Group engaged = sums.within(last_opponent + 1);
  const PointSet exposed = side.blots() & kTrack & ~below(last_opponent);
  out.put(engaged.checkers, (engaged.pips - (engaged.checkers * last_opponent)) / 4,
          size_of(exposed), size_of(side.blots() & kHome), size_of(exposed & below(13)),
          size_of(side.stacked & kTrack & ~below(last_opponent)));

  const PointSet anchors = side.stacked & between(18, kHead);
  const Group spare = sums.within(kHomeEdge + 1, 17);
  const int spare_pips = spare.pips - (4 * spare.checkers);
  out.put(anchors != 0, anchors != 0 ? kBar - lowest(anchors) : 0, above(size_of(anchors), 1),
          sums.within(19).checkers, spare_pips / 2, above(20, spare_pips),
          sums.within(3, 11).checkers);

  // Bearing in and off safely is a matter of pairs on the last two points.
  const Point second = highest(side.occupied ^ only(rear));
  out.put(side.count[rear] % 2, (side.count[rear] + side.count[second]) % 2,
          std::min<int>(side.count[rear], 5), std::min(rear - second, 7));
}

inline void put_contact(const LongNardy& /*game*/, const Side& side, const Side& opponent,
                        const RunningSums& sums, Cursor out) {
  const PointSet closed = LongNardy::facing_set(opponent.occupied);
  const PointSet open = kTrack & ~closed;

  int dead_dice = 0;
  int costly_dice = 0;
  for (int die = 1; die <= kFaces; ++die) {
    const PointSet movers = side.occupied & (open << die);
    const PointSet spares = movers & side.stacked;
    out.put(size_of(movers), size_of(spares & ~only(kHead)));
    dead_dice += static_cast<int>(movers == 0);
    costly_dice += static_cast<int>(spares == 0);
  }
  out.put(dead_dice, costly_dice);

  // A byte each for the checkers with under one, two and three dice to leave by.
  static constexpr std::array kConfined{0, 0, 0, 0, 0x010000, 0x010100, 0x010101};
  int confined = 0;
  int all_escapes = 0;
  int fewest_escapes = kThrows;
  for (const Point point : Each(side.occupied)) {
    const int ways = escapes(point, closed);
    all_escapes += side.count[point] * ways;
    fewest_escapes = std::min(fewest_escapes, ways);
    confined += side.count[point] * kConfined[among_six_below(closed, point)];
  }
  const int hindrance = (kThrows * sums.within(1).checkers) - all_escapes;
  const Point rear = side.rearmost();
  out.put(confined, confined >> 8, confined >> 16, hindrance / 8, kThrows - fewest_escapes,
          kThrows - escapes(rear, closed));

  const int head = side.count[kHead];
  const int head_exits_closed = size_of(closed & between(kHead - kFaces, kHead));
  out.put(above(head, 7), above(head, 10), head > 0 ? head_exits_closed : 0,
          head * head_exits_closed / 2);

  // A wall lasts only while its owner has other moves to make, so count those spare pips.
  const Wall wall = longest_wall(closed & below(rear));
  const Group past = sums.within(1, wall.rear);
  const int time_in_hand = past.pips - (2 * past.checkers);
  out.put(wall.length, above(wall.length, 3), wall.length >= 6, wall.rear,
          wall.length >= 3 ? sums.within(wall.rear + 1).checkers : 0, above(time_in_hand, 0) / 4);

  const PointSet in_the_way = side.occupied & LongNardy::facing_set(below(opponent.rearmost()));
  out.put(size_of(in_the_way), size_of(side.stacked), lowest(side.occupied),
          size_of(closed & below(rear) & ~(below(rear) >> kFaces)), size_of(closed & kHome));
}

inline void put_planes(const Counts& counts, std::uint8_t* planes) {
  // Two overlapping blocks of 16 cover the 26 columns in whole vectors.
  constexpr int kBlock = 16;
  for (const int first : {0, kColumns - kBlock}) {
    std::array<std::uint8_t, kBlock> block{};
    std::memcpy(block.data(), &counts[first], kBlock);
    for (int plane = 0; plane < kPlanes; ++plane) {
      const auto floor = static_cast<std::uint8_t>(plane);
      const std::uint8_t cap = plane < kPlanes - 1 ? 1 : kMaxCheckers;
      std::array<std::uint8_t, kBlock> values{};
      for (int i = 0; i < kBlock; ++i) {
        values[i] = std::min(static_cast<std::uint8_t>(std::max(block[i], floor) - floor), cap);
      }
      std::memcpy(planes + (plane * kColumns) + first, values.data(), kBlock);
    }
  }
}

}  // namespace nardy::features
