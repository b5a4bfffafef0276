#include "eval/endings/bearoff.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <utility>

#include "rules/walker.hpp"
#include "support/hot_loop.hpp"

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

OneSidedTable::OneSidedTable()
    : to_finish_(count_rolls<kMostRolls>(Goal::kAllOff)),
      to_first_off_(count_rolls<kMostRollsToStart>(Goal::kFirstOff)) {}

const RollCounts<OneSidedTable::kMostRolls>& OneSidedTable::rolls_to_finish(
    const Side& side) const {
  return to_finish_[index_of(side)];
}

Chances OneSidedTable::chances(const Board& board) const {
  const HomeIndex mine = index_of(board.mine);
  const HomeIndex theirs = index_of(board.theirs);
  Chances chances{.win = sooner(to_finish_[mine], to_finish_[theirs], 0)};
  if (board.theirs.off() == 0) {
    chances.win_gammon = std::min(sooner(to_finish_[mine], to_first_off_[theirs], 0), chances.win);
  }
  if (board.mine.off() == 0) {
    chances.lose_gammon =
        std::min(sooner(to_finish_[theirs], to_first_off_[mine], 1), 1 - chances.win);
  }
  return chances;
}

namespace {

constexpr std::size_t kSmallHomes = homes_of(TwoSidedTable::kMostCheckers);

/// The opposing homes that are solved at once, for the compiler's vectors. Rows have room for them.
constexpr std::size_t kAbreast = 32;
constexpr std::size_t kRowLength = kSmallHomes + kAbreast;

using Results = std::array<std::vector<HomeIndex>, kRollCount>;

Results results_of(const Side& side) {
  Results results;
  PlayList plays;
  for (const Dice dice : kRolls) {
    Walker(side, kTrack, 0).generate(dice, plays);
    plays.for_each([&](Play play) {
      Side moved = side;
      play.for_each_step([&](Step step) { moved.move(step.from, step.to()); });
      results[dice.index()].push_back(index_of(moved));
    });
  }
  return results;
}

}  // namespace

/// A move lowers the pip count, so the homes of one count depend on none of each other.
TwoSidedTable::TwoSidedTable()
    : results_(kSmallHomes), places_(kSmallHomes), wins_(kSmallHomes * kRowLength) {
  std::vector<std::pair<int, HomeIndex>> by_pips(kSmallHomes);
  Counts count{};
  for (HomeIndex home = 1; home < kSmallHomes; ++home) {
    advance(count);
    const Side side = Side::from_counts(count.data());
    results_[home] = results_of(side);
    by_pips[home] = {side.pips, home};
  }
  std::ranges::sort(by_pips);
  for (std::size_t place = 0; place < kSmallHomes; ++place) {
    places_[by_pips[place].second] = static_cast<HomeIndex>(place);
  }

  // Row 0 stays 0: the other side has finished.
  for (std::size_t first = 1, last = 1; first < kSmallHomes; first = last) {
    while (last < kSmallHomes && by_pips[last].first == by_pips[first].first) {
      ++last;
    }
    for (std::size_t mine = first; mine < last; ++mine) {
      solve(by_pips[mine].second, 1, first);
    }
    for (std::size_t mine = 1; mine < last; ++mine) {
      solve(by_pips[mine].second, first, last);
    }
  }
}

NARDY_HOT_LOOP void TwoSidedTable::solve(HomeIndex mine, std::size_t first, std::size_t last) {
  for (; first < last; first += kAbreast) {
    std::array<double, kAbreast> losses{};
    for (const Dice dice : kRolls) {
      std::array<float, kAbreast> least;
      least.fill(1);
      for (const HomeIndex result : results_[mine][dice.index()]) {
        const float* const replies = &wins_[(places_[result] * kRowLength) + first];
        std::transform(least.begin(), least.end(), replies, least.begin(),
                       [](float a, float b) { return a < b ? a : b; });
      }
      for (std::size_t i = 0; i < kAbreast; ++i) {
        losses[i] += dice.weight() * static_cast<double>(least[i]);
      }
    }
    for (std::size_t i = 0; i < std::min(kAbreast, last - first); ++i) {
      wins_[((first + i) * kRowLength) + places_[mine]] =
          static_cast<float>(1 - (losses[i] / kThrows));
    }
  }
}

float TwoSidedTable::win(const Board& board) const {
  return wins_[(places_[index_of(board.theirs)] * kRowLength) + places_[index_of(board.mine)]];
}

}  // namespace nardy
