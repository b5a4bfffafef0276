// What backgammon sides could do with their next roll, for many at once. The 21 rolls are cheaper
// on sets of points than point by point, so here a side has 32 bits, and a quarter of them fit.
#pragma once

#include "eval/kernels/vector/sides.hpp"

// NOLINTBEGIN(*-avoid-c-arrays, misc-definitions-in-headers)
namespace nardy {
namespace {

/// A set of points for each of a few sides.
struct Sets {
  Vector bits;

  static Sets each(int set) { return {splat32(set)}; }
  Sets operator&(Sets other) const { return {bit_and(bits, other.bits)}; }
  Sets operator|(Sets other) const { return {bit_or(bits, other.bits)}; }
  Sets operator>>(int die) const { return {shift_right32(bits, die)}; }
  [[nodiscard]] Sets without(Sets other) const { return {and_not(bits, other.bits)}; }
  [[nodiscard]] Sets full_if_empty() const { return {is_zero32(bits)}; }
};

/// The byte of every fourth side, beginning with side `quarter`, as an int.
Vector quarter_of(Vector bytes, int quarter) {
  return bit_and(shift_right32(bytes, 8 * quarter), splat32(255));
}

/// The points of the track that pass a test, eight to a byte.
class PackedPoints {
 public:
  template <typename Test>
  explicit PackedPoints(const Test& test) {
    for (int byte = 0; byte < 3; ++byte) {
      Bytes bits = 0;
      for (int point = (8 * byte) + 8; point > 8 * byte; --point) {
        bits = bits + bits + test(point);
      }
      bytes_[byte] = bits;
    }
  }

  [[nodiscard]] Sets sets(int quarter) const {
    Vector bits = splat32(0);
    for (int byte = 0; byte < 3; ++byte) {
      bits = bit_or(bits, shift_left32(quarter_of(bytes_[byte].lanes, quarter), 1 + (8 * byte)));
    }
    return {bits};
  }

 private:
  Bytes bytes_[3];
};

/// Counts the throws of a few sides. It is easier to count those that fail.
class ThrowCounts {
 public:
  static constexpr int kCounts = 6;

  ThrowCounts(Sets occupied, Sets stacked, Sets targets)
      : occupied_(occupied),
        targets_(targets),
        unmade_(Sets::each(0b1'1111'1000).without(stacked)) {}

  /// `paired` are the points that two checkers reach, and `second` those of a second step.
  void add(Sets landings, Sets paired, Sets second) {
    const Sets hit = landings & targets_;
    const Sets outcomes[] = {hit, hit >> 7, hit & Sets{sub32(hit.bits, splat32(1))},
                             (paired | (landings & occupied_)) & unmade_, second};
    for (int i = 0; i < 5; ++i) {
      failures_[i] = sub32(failures_[i], outcomes[i].full_if_empty().bits);
    }
    // A float's exponent is the highest set bit.
    exponents_ = add32(exponents_, shift_right32(float_bits32((hit | Sets::each(1)).bits), 23));
  }

  void count_all_twice() {
    for (Vector& failures : failures_) {
      failures = add32(failures, failures);
    }
    exponents_ = add32(exponents_, exponents_);
  }

  /// In the order of Threats, with the pips divided by 16.
  [[nodiscard]] Vector operator[](int i) const {
    if (i == 3) {
      return shift_right32(sub32(exponents_, splat32(36 * 127)), 4);
    }
    return i == 5 ? failures_[4] : sub32(splat32(36), failures_[i < 3 ? i : 3]);
  }

 private:
  Sets occupied_;
  Sets targets_;
  Sets unmade_;
  Vector failures_[5]{};
  Vector exponents_{};
};

/// Follows portable_threats() in portable.cpp.
ThrowCounts count_throws(Sets on_board, Sets stacked, Sets open, Sets targets, Vector waiting) {
  const auto waiting_at_most = [&](int checkers) {
    return Sets{shift_signed32(sub32(waiting, splat32(checkers + 1)), 31)};
  };
  const Sets bar = Sets::each(1 << kOnBar);
  const Sets starters = (on_board & waiting_at_most(0)) | bar.without(waiting_at_most(0));
  Sets first[7];
  Sets then[7];
  for (int die = 1; die <= 6; ++die) {
    first[die] = (starters >> die) & open;
    const Sets freed =
        ((on_board | first[die]) & waiting_at_most(1)) | bar.without(waiting_at_most(1));
    then[die] = freed.without(first[die].full_if_empty());
  }

  ThrowCounts counts(on_board, stacked, targets);
  for (int high = 2; high <= 6; ++high) {
    for (int low = 1; low < high; ++low) {
      const Sets second = ((then[high] >> low) | (then[low] >> high)) & open;
      counts.add(first[high] | first[low] | second, first[high] & first[low], second);
    }
  }
  counts.count_all_twice();
  for (int die = 1; die <= 6; ++die) {
    const Sets movers = on_board.without(first[die].full_if_empty());
    Sets landings = first[die];
    for (int step = 1; step < 4; ++step) {
      landings = landings | (((movers | landings) >> die) & open & waiting_at_most(step));
    }
    counts.add(landings, ((movers & stacked) >> die) & open & waiting_at_most(2),
               (then[die] >> die) & open);
  }
  return counts;
}

void put_threats(const Sides& side, const ByPoint<Flags>& is_target, Cursor& out) {
  const PackedPoints held([&](int point) { return side.held[point]; });
  const PackedPoints stacked([&](int point) { return side.stacked[point]; });
  const PackedPoints open([&](int point) { return side.passable[point]; });
  const PackedPoints targets([&](int point) { return is_target[point]; });
  Vector threats[ThrowCounts::kCounts]{};
  for (int quarter = 0; quarter < 4; ++quarter) {
    const ThrowCounts counts =
        count_throws(held.sets(quarter), stacked.sets(quarter), open.sets(quarter),
                     targets.sets(quarter), quarter_of(side.count[kOnBar].lanes, quarter));
    for (int i = 0; i < ThrowCounts::kCounts; ++i) {
      threats[i] = bit_or(threats[i], shift_left32(counts[i], 8 * quarter));
    }
  }
  for (const Vector threat : threats) {
    out.put(Bytes(threat));
  }
  out.put(Bytes(threats[0]) > 0);
}

}  // namespace
}  // namespace nardy
// NOLINTEND(*-avoid-c-arrays, misc-definitions-in-headers)
