#include "eval/endings/bearoff.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include "support/hot_loop.hpp"
#include "support/lazy.hpp"

namespace nardy {
namespace {

/// kSpreads[p][n]: the ways to put fewer than n checkers on p points.
constexpr auto kSpreads = [] {
  std::array<std::array<int, kMaxCheckers + 2>, kHomeEdge + 1> spreads{};
  for (int n = 1; n <= kMaxCheckers + 1; ++n) {
    spreads[0][n] = 1;
    for (int points = 1; points <= kHomeEdge; ++points) {
      spreads[points][n] = spreads[points][n - 1] + spreads[points - 1][n];
    }
  }
  return spreads;
}();

constexpr std::size_t homes_of(int most_checkers) { return kSpreads[kHomeEdge][most_checkers + 1]; }

enum class Goal : std::uint8_t { kAllOff, kFirstOff };

/// A home and the mean rolls that it needs, in one word that is lower for a better home.
class RatedHome {
 public:
  RatedHome() = default;
  RatedHome(HomeIndex home, double mean)
      : bits_((std::bit_cast<std::uint64_t>(mean) & ~kIndexBits) | home) {}

  [[nodiscard]] HomeIndex home() const { return static_cast<HomeIndex>(bits_); }
  void improve(RatedHome other) { bits_ = std::min(bits_, other.bits_); }

 private:
  static constexpr std::uint64_t kIndexBits = 0xFFFF;
  std::uint64_t bits_ = ~std::uint64_t{0};
};

/// Calls `visit(die, next)` for each step from a home.
template <typename Visit>
void for_each_step(const Counts& count, std::size_t home, Goal goal, const Visit& visit) {
  // drops[p]: how far the index falls when a checker leaves point p for good.
  std::array<int, kHomeEdge + 1> drops{};
  PointSet occupied = 0;
  int checkers = 0;
  for (Point point = kHomeEdge; point >= 1; --point) {
    checkers += count[point];
    const auto& spreads = kSpreads[kHomeEdge + 1 - point];
    drops[point] = checkers > 0 ? spreads[checkers] - spreads[checkers - 1] : 0;
    occupied |= count[point] > 0 ? only(point) : 0;
  }
  std::partial_sum(drops.begin(), drops.end(), drops.begin());
  for (int die = 1; die <= kFaces; ++die) {
    const PointSet reached = occupied & ~below(die);
    for (const Point source : Each(reached != 0 ? reached : std::bit_floor(occupied))) {
      const Point to = Step{.from = source, .die = die}.to();
      visit(die, goal == Goal::kFirstOff && to == kOff ? 0 : home - drops[source] + drops[to]);
    }
  }
}

/// Goes on to the home with the next index.
void advance(Counts& count) {
  // The checkers on each point and above it are the digits of the index, the six point's the
  // lowest.
  Point point = kHomeEdge;
  while (point > 1 && count[point - 1] == 0) {
    --point;
  }
  const int above = std::exchange(count[kHomeEdge], 0) + (point < kHomeEdge ? count[point] : 0);
  count[point] = static_cast<std::uint8_t>(above + 1);
  count[point - 1] -= point > 1 ? 1 : 0;
}

/// The rolls that each home needs to reach the goal, which has number 0.
///
/// With no opponent every die can be played, so the best play is found a die at a time.
template <std::size_t Length>
std::vector<RollCounts<Length>> count_rolls(Goal goal) {
  const std::size_t homes = homes_of(kMaxCheckers);
  std::vector<RollCounts<Length>> counts(homes);
  std::vector<double> mean(homes);
  // best[home][n][die - 1]: where the best n + 1 steps of that die lead.
  std::vector<std::array<std::array<HomeIndex, kFaces>, 3>> best(homes);
  const auto rated = [&](HomeIndex home) { return RatedHome(home, mean[home]); };

  const auto solve = [&](std::size_t home, const Counts& count) NARDY_HOT_LOOP {
    std::array<std::array<RatedHome, kFaces>, 4> repeats;
    std::array<std::array<RatedHome, kFaces>, kFaces> pairs;
    for_each_step(count, home, goal, [&](int die, HomeIndex next) {
      repeats[0][die - 1].improve(rated(next));
      for (int steps = 1; steps < 4; ++steps) {
        repeats[steps][die - 1].improve(rated(best[next][steps - 1][die - 1]));
      }
      for (int other = 0; other < kFaces; ++other) {
        pairs[die - 1][other].improve(rated(best[next][0][other]));
      }
    });
    for (int steps = 0; steps < 3; ++steps) {
      std::ranges::transform(repeats[steps], best[home][steps].begin(), &RatedHome::home);
    }

    std::array<const float*, kRollCount> results;
    double total = kThrows;
    for (const Dice dice : kRolls) {
      RatedHome result = pairs[dice.high - 1][dice.low - 1];
      result.improve(pairs[dice.low - 1][dice.high - 1]);
      const HomeIndex next = (dice.is_double() ? repeats[3][dice.high - 1] : result).home();
      total += dice.weight() * mean[next];
      results[dice.index()] = counts[next].data();
    }
    mean[home] = total / kThrows;

    // Four counts at a time, whose sums stay in registers, until they have fallen to 0.
    const auto has_more = [&](std::size_t first) {
      return first <= mean[home] || counts[home][first] > 0;
    };
    for (std::size_t first = 0; first < Length && has_more(first); first += 4) {
      std::array<double, 4> sums{};
      for (const Dice dice : kRolls) {
        for (std::size_t i = 0; i < sums.size(); ++i) {
          sums[i] += dice.weight() * static_cast<double>(results[dice.index()][first + i]);
        }
      }
      for (std::size_t i = 0; i < sums.size() && first + i + 1 < Length; ++i) {
        counts[home][first + i + 1] = static_cast<float>(sums[i] / kThrows);
      }
    }
  };

  counts[0][0] = 1;
  Counts count{};
  for (std::size_t home = 1; home < homes; ++home) {
    advance(count);
    solve(home, count);
  }
  return counts;
}

/// The chance that `first` needs at least `lead` rolls fewer than `second`.
template <std::size_t First, std::size_t Second>
float sooner(const RollCounts<First>& first, const RollCounts<Second>& second, std::size_t lead) {
  // Summing both outcomes makes a certain one exactly 0 or 1.
  double yes = 0;
  double first_done = 0;
  double second_total = 0;
  for (std::size_t rolls = 1; rolls < Second; ++rolls) {
    first_done += rolls - lead < First ? first[rolls - lead] : 0;
    yes += first_done * second[rolls];
    second_total += second[rolls];
  }
  for (std::size_t rolls = Second - lead; rolls < First; ++rolls) {
    first_done += first[rolls];
  }
  return static_cast<float>(yes / (first_done * second_total));
}

/// The rolls to a first checker off, which matter only while a gammon is possible.
struct FirstOffTable {
  static constexpr std::size_t kMostRolls = 12;  // 5-4 after 5-4 from the six point.

  std::vector<RollCounts<kMostRolls>> rolls = count_rolls<kMostRolls>(Goal::kFirstOff);
};

}  // namespace

HomeIndex index_of(const Side& side) {
  int index = 0;
  int checkers = 0;
  for (int points = 1; points <= kHomeEdge; ++points) {
    checkers += side.count[kHomeEdge + 1 - points];
    index += kSpreads[points][checkers];
  }
  return static_cast<HomeIndex>(index);
}

OneSidedTable::OneSidedTable() : to_finish_(count_rolls<kMostRolls>(Goal::kAllOff)) {}

const RollCounts<OneSidedTable::kMostRolls>& OneSidedTable::rolls_to_finish(
    const Side& side) const {
  return to_finish_[index_of(side)];
}

Chances OneSidedTable::chances(const Board& board) const {
  const HomeIndex mine = index_of(board.mine);
  const HomeIndex theirs = index_of(board.theirs);
  Chances chances{.win = sooner(to_finish_[mine], to_finish_[theirs], 0)};
  if (board.theirs.off() == 0) {
    chances.win_gammon =
        std::min(sooner(to_finish_[mine], lazy<FirstOffTable>().rolls[theirs], 0), chances.win);
  }
  if (board.mine.off() == 0) {
    chances.lose_gammon =
        std::min(sooner(to_finish_[theirs], lazy<FirstOffTable>().rolls[mine], 1), 1 - chances.win);
  }
  return chances;
}

std::vector<Side> homes_up_to(int checkers) {
  std::vector<Side> homes(homes_of(checkers));
  Counts count{};
  for (Side& home : std::span(homes).subspan(1)) {
    advance(count);
    home = Side::from_counts(count.data());
  }
  return homes;
}

TwoSidedTable::TwoSidedTable() {
  constexpr int kMostPips = kMostCheckers * kHomeEdge;
  wins_.grow({.checkers = kMostCheckers, .pips = kMostPips}, 0);
  for (int pips = 1; pips <= kMostPips; ++pips) {
    wins_.for_each_run(pips, [&](PairTable::Run run) {
      PairTable::Values values = wins_.mean_reply(run);
      for (double& value : values) {
        value = 1 - value;
      }
      wins_.set(run, values);
    });
  }
}

}  // namespace nardy
