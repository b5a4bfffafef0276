// The movement that both games share: steps, bearing off, and each result of a roll once.
#pragma once

#include "rules/board.hpp"
#include "rules/dice.hpp"
#include "rules/play.hpp"

namespace nardy {

/// Walks one side's checkers through a roll, on masks alone. It knows nothing of six-blocks.
class Walker {
 public:
  /// `open` holds the points where the side may land, and `targets` those where it would hit.
  Walker(const Side& side, PointSet open, PointSet targets)
      : count_(side.count), occupied_(side.occupied), open_(open), targets_(targets) {}

  /// Lets at most `limit` checkers leave the head.
  void limit_head(int limit) {
    if (count_[kHead] > limit) {
      count_[kHead] = static_cast<std::uint8_t>(limit);
      held_ = only(kHead);
    }
  }

  /// The points from which `die` can be played now.
  [[nodiscard]] PointSet sources(int die) const { return sources(occupied_, die); }

  [[nodiscard]] Walker after(Step step) const {
    Walker next = *this;
    next.occupied_ = occupied_after(occupied_, step);
    --next.count_[step.from];
    ++next.count_[step.to()];
    return next;
  }

  /// Fills `plays` with the fullest plays that `keep` leaves in the list.
  ///
  /// That is the duty to play the whole roll, or else the larger die. `keep` sees the plays of one
  /// kind at a time, from the fullest down.
  template <typename Filter>
  void generate(Dice dice, PlayList& plays, Filter&& keep) {
    plays.clear();
    const auto found = [&] {
      keep(plays);
      return !plays.empty();
    };
    if (dice.is_double()) {
      // clang-format off
      add_repeats<4>(dice.high, plays);  if (found()) { return; }
      add_repeats<3>(dice.high, plays);  if (found()) { return; }
      add_repeats<2>(dice.high, plays);  if (found()) { return; }
      add_repeats<1>(dice.high, plays);  if (found()) { return; }
    } else {
      add_pairs(dice, plays);            if (found()) { return; }
      add_repeats<1>(dice.high, plays);  if (found()) { return; }
      add_repeats<1>(dice.low, plays);   if (found()) { return; }
      // clang-format on
    }
    plays.add(Play::none());
  }

  void generate(Dice dice, PlayList& plays) {
    generate(dice, plays, [](PlayList&) {});
  }

 private:
  [[nodiscard]] PointSet sources(PointSet occupied, int die) const {
    const PointSet movers = occupied & (open_ << die);
    if (((occupied | held_) & ~kHome) != 0) {
      return contains(occupied, kBar) ? movers & only(kBar) : movers;
    }
    return movers | (occupied < only(die) ? std::bit_floor(occupied) : occupied & only(die));
  }

  [[nodiscard]] PointSet occupied_after(PointSet occupied, Step step) const {
    const PointSet source = only(step.from);
    const PointSet vacated = count_[step.from] == 1 ? source : 0;
    return (occupied ^ vacated) | ((source >> step.die) & kTrack);
  }

  template <int Steps>
  void add_repeats(int die, PlayList& plays) {
    add_repeats<Steps>(die, occupied_, ~PointSet{0}, Play::none(), plays);
  }

  /// Steps of one die in falling order of source, which reaches each result exactly once.
  template <int Steps>
  void add_repeats(int die, PointSet occupied, PointSet allowed, Play stem, PlayList& plays) {
    const PointSet from = sources(occupied, die) & allowed;
    if constexpr (Steps == 1) {
      plays.add({.stem = stem, .die = die, .sources = from});
    } else {
      for (const Point source : Each(from)) {
        const Step step{.from = source, .die = die};
        const PointSet next = occupied_after(occupied, step);
        --count_[source];
        ++count_[step.to()];
        add_repeats<Steps - 1>(die, next, below(source + 1), stem.then(step), plays);
        ++count_[source];
        --count_[step.to()];
      }
    }
  }

  /// Both dice of a non-double: the high die first, then what only the other order reaches.
  void add_pairs(Dice dice, PlayList& plays) const {
    const auto [high, low] = dice;
    // One checker has two routes over both dice. They are one play unless either hits on the way.
    const PointSet same_by_both_routes = ~((targets_ << high) | (targets_ << low));
    PointSet routed = 0;

    const PointSet high_first = sources(high);
    for (const Point source : Each(high_first)) {
      const Step step{.from = source, .die = high};
      PointSet second = sources(occupied_after(occupied_, step), low);
      second &= ~((routed & same_by_both_routes & only(source)) >> high);
      routed |= ((second << high) & only(source)) | (second & (only(source) << low));
      plays.add({.stem = Play::none().then(step), .die = low, .sources = second});
    }
    routed &= same_by_both_routes;

    // Bearing off with the low die first never gives anything new.
    PointSet low_first = sources(low) & ~below(low + 1);
    const PointSet outside = (occupied_ | held_) & ~kHome;
    if (!contains(outside, kBar) && !std::has_single_bit(outside) && outside != 0) {
      // Far from entering and bearing off, a step frees nothing but its own checker.
      low_first &= ~routed & ~(high_first << low) & (open_ << (high + low));
    }
    for (const Point source : Each(low_first)) {
      const Step step{.from = source, .die = low};
      const PointSet known = high_first | ((routed & only(source)) >> low);
      const PointSet second = sources(occupied_after(occupied_, step), high) & ~known;
      plays.add({.stem = Play::none().then(step), .die = high, .sources = second});
    }
  }

  Counts count_;
  PointSet occupied_;
  PointSet open_;
  PointSet targets_;
  PointSet held_ = 0;  ///< Checkers that cannot move this turn, yet still forbid bearing off.
};

}  // namespace nardy
