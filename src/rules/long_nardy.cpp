#include "rules/long_nardy.hpp"

#include <optional>

namespace nardy {
namespace {

/// Judges the plays of one turn by the six-block rule.
class BlockJudge {
 public:
  BlockJudge(PointSet forbidden, bool in_passing, const Side& side, const Walker& walker, Dice dice)
      : forbidden_(forbidden), in_passing_(in_passing), side_(side), walker_(walker), dice_(dice) {}

  /// Adds those plays of the fan that keep the rule, by other steps if need be.
  void sift(const Fan& fan, PlayList& kept) const {
    Side side = side_;
    bool passes_block = false;
    fan.stem.for_each_step([&](Step step) {
      side.move(step.from, step.to());
      passes_block |= !in_passing_ && holds_block(side.occupied);
    });
    // Only a step onto the one gap of a block can make it.
    const PointSet occupied = side.occupied;
    const PointSet suspects = holds_block(occupied) ? kTrack : lone_gaps(occupied) << fan.die;
    PointSet lawful = fan.sources;
    for (const Point source : Each(fan.sources & suspects)) {
      const PointSet landing = (only(source) >> fan.die) & kTrack;
      const PointSet held = (occupied & ~(side.blots() & only(source))) | landing;
      lawful ^= holds_block(held) ? only(source) : 0;
    }
    if (!passes_block) {
      kept.add({.stem = fan.stem, .die = fan.die, .sources = lawful});
      return;
    }
    for (const Point source : Each(lawful)) {
      if (const std::optional<Play> detour = reorder(fan.play(source))) {
        kept.add(*detour);
      }
    }
  }

 private:
  struct Goal {
    Side result;
    int steps;
    PointSet sources;
    Counts uses;  ///< The most steps that may yet start from each point.
  };

  [[nodiscard]] bool holds_block(PointSet occupied) const {
    return (LongNardy::blocks(occupied) & forbidden_) != 0;
  }

  /// The points that are all that some forbidden block lacks.
  [[nodiscard]] PointSet lone_gaps(PointSet occupied) const {
    const PointSet empty = ~LongNardy::facing_set(occupied);
    PointSet gaps = 0;
    for (const Point first : Each(forbidden_)) {
      const PointSet lacking = empty & between(first, first + 5);
      gaps |= (lacking & (lacking - 1)) == 0 ? lacking : 0;
    }
    return LongNardy::facing_set(gaps);
  }

  /// Other steps to the same result that make no block on the way, if there are any.
  [[nodiscard]] std::optional<Play> reorder(Play play) const {
    Goal goal{.result = side_, .steps = play.size(), .sources = 0, .uses = {}};
    play.for_each_step([&](Step step) {
      goal.result.move(step.from, step.to());
      goal.sources |= only(step.from);
      ++goal.uses[step.from];
    });
    // A double can only be reordered, but two different dice may touch down elsewhere on the way.
    if (!dice_.is_double()) {
      goal.sources |= (goal.sources >> dice_.high) | (goal.sources >> dice_.low);
      goal.uses.fill(2);
    }
    const std::optional<Play> found = search(goal, side_, walker_, Play::none(), dice_.high);
    return found || dice_.is_double() ? found
                                      : search(goal, side_, walker_, Play::none(), dice_.low);
  }

  [[nodiscard]] std::optional<Play> search(Goal& goal, const Side& side, const Walker& walker,
                                           Play so_far, int die) const {
    if (so_far.size() == goal.steps) {
      const bool arrived = side.occupied == goal.result.occupied && side == goal.result;
      return arrived ? std::optional(so_far) : std::nullopt;
    }
    const int other_die = dice_.high + dice_.low - die;
    for (const Point source : Each(walker.sources(die) & goal.sources)) {
      const Step step{.from = source, .die = die};
      const Side next = (Tally(side) + change_of(step)).side();
      if (goal.uses[source] == 0 || holds_block(next.occupied)) {
        continue;
      }
      --goal.uses[source];
      const auto found = search(goal, next, walker.after(step), so_far.then(step), other_die);
      ++goal.uses[source];
      if (found) {
        return found;
      }
    }
    return std::nullopt;
  }

  PointSet forbidden_;
  bool in_passing_;
  Side side_;
  Walker walker_;
  Dice dice_;
};

}  // namespace

[[gnu::noinline]] void LongNardy::generate_around(PointSet forbidden, const Side& side,
                                                  Walker walker, Dice dice, PlayList& plays) const {
  const BlockJudge judge(forbidden, rules_.block_in_passing, side, walker, dice);
  walker.generate(dice, plays, [&](PlayList& candidates) {
    PlayList kept;
    for (const Fan& fan : candidates.fans()) {
      judge.sift(fan, kept);
    }
    candidates.clear();
    for (const Fan& fan : kept.fans()) {
      candidates.add(fan);
    }
  });
}

}  // namespace nardy
