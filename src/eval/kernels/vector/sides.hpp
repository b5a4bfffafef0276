// Many sides at once, point by point, and what both games' features need to know of them.
#pragma once

#include "eval/kernels/kernels.hpp"
#include "eval/kernels/vector/lanes.hpp"

// NOLINTBEGIN(*-avoid-c-arrays, misc-definitions-in-headers)
namespace nardy {
namespace {

constexpr int kLastPoint = 24;
constexpr int kOnBar = 25;

/// A value for each of a side's 26 columns, and for `Below` and `Above` places beyond their ends.
template <typename T, int Below = 0, int Above = 0>
struct ByPoint {
  T& operator[](std::ptrdiff_t point) { return values[Below + point]; }
  const T& operator[](std::ptrdiff_t point) const { return values[Below + point]; }

  T values[Below + kOnBar + 1 + Above];
};

/// Writes inputs one after another.
class Cursor {
 public:
  explicit Cursor(Bytes* next) : next_(next) {}

  template <typename... Values>
  void put(Values... values) {
    ((*next_++ = Bytes(0) + values), ...);
  }

 private:
  Bytes* next_;
};

/// The longest run of closed points ahead of a side's last checker; of equals, the highest.
struct Wall {
  Bytes length = 0;
  Bytes rear = 0;
  Bytes behind = 0;              ///< Checkers, if it is at least three long.
  Flags is_touched = nowhere();  ///< Whether one of those stands right behind it.
};

struct Sides {
  Sides(const Bytes* counts, bool backgammon) : count(counts), is_backgammon(backgammon) {
    from[kOnBar + 1] = 0;
    reaches[kOnBar + 1] = nowhere();
    for (int point = kOnBar; point >= 1; --point) {
      from[point] = from[point + 1] + count[point];
      reaches[point] = from[point] > 0;
      held[point] = count[point] > 0;
      stacked[point] = count[point] > 1;
      rear += reaches[point];
    }
  }

  /// Fills in what only matters while there is contact.
  void look_ahead() {
    for (int point = -11; point <= 0; ++point) {
      passable[point] = everywhere();
    }
    for (int point = kOnBar + 1; point <= kOnBar + 12; ++point) {
      held[point] = nowhere();
    }
    Bytes closed_in_six = 0;
    for (int point = 1; point <= kLastPoint; ++point) {
      passable[point] = ~opposing(is_backgammon ? stacked[facing(point)] : held[facing(point)]);
      obstacle[point] = unless(reaches[point + 1], passable[point]);
      closed_ahead[point] = closed_in_six;
      closed_in_six = closed_in_six + passable[point - 6] - (Bytes(0) + passable[point]);
    }
    closed_ahead[kOnBar] = closed_in_six;
  }

  /// The opponent's name for a point.
  [[nodiscard]] int facing(int point) const {
    return is_backgammon ? kOnBar - point : 1 + ((point + 11) % kLastPoint);
  }

  [[nodiscard]] Flags is_rear(int point) const {
    return unless(reaches[point], reaches[point + 1]);
  }

  /// Of the 36 throws, those with which a checker on `point` cannot play both dice.
  [[nodiscard]] Bytes throws_denied(int point) const {
    const Flags* const at = &passable[point];
    Bytes pairs = 0;
    Bytes doubles = 0;
    for (int high = 1; high <= 6; ++high) {
      doubles += at[-high] & at[-2 * high];
      for (int low = 1; low < high; ++low) {
        pairs += (at[-high] | at[-low]) & at[-high - low];
      }
    }
    return 36 - (pairs + pairs + doubles);
  }

  [[nodiscard]] Wall longest_wall() const {
    Wall wall;
    Bytes run = 0;
    for (int point = 1; point <= kLastPoint; ++point) {
      run = (run + 1) & obstacle[point];
      const Flags is_longest = unless(obstacle[point], wall.length > run);
      wall.length = max(wall.length, run);
      wall.rear = choose(is_longest, point, wall.rear);
      wall.behind = choose(is_longest, from[point + 1], wall.behind);
      wall.is_touched = (is_longest & held[point + 1]) | unless(wall.is_touched, is_longest);
    }
    wall.behind = wall.behind & (wall.length > 2);
    wall.is_touched = wall.is_touched & (wall.length > 2);
    return wall;
  }

  const Bytes* count;
  bool is_backgammon;
  Bytes rear = 0;                ///< The point of the last checker.
  ByPoint<Bytes, 0, 1> from;     ///< The checkers on a point and behind it.
  ByPoint<Flags, 0, 1> reaches;  ///< Whether there are any.
  ByPoint<Flags, 0, 12> held;
  ByPoint<Flags> stacked;
  ByPoint<Flags, 11> passable;  ///< Open, or beyond the end of the track.
  ByPoint<Flags> obstacle;      ///< Closed, and ahead of the last checker.
  ByPoint<Bytes> closed_ahead;  ///< Among the next six points.
};

/// The checkers that can leave each point at no great cost: up to three, and whether there is one.
struct Spares {
  ByPoint<Bytes> count;
  ByPoint<Flags> any;

  void set(int point, Flags first, Flags second, Flags third) {
    any[point] = first;
    count[point] = Bytes(0) + first + second + third;
  }

  /// For each point of the track, how many of the six behind it have a spare.
  void count_behind(Bytes* track) const {
    Bytes in_six = 0;
    for (int point = kLastPoint; point >= 1; --point) {
      in_six = point + 7 <= kOnBar ? in_six - (Bytes(0) + any[point + 7]) : in_six;
      track[point - 1] = in_six = in_six + any[point + 1];
    }
  }
};

}  // namespace
}  // namespace nardy
// NOLINTEND(*-avoid-c-arrays, misc-definitions-in-headers)
