#include "eval/endings/bearoff.hpp"

#include <algorithm>
#include <cstdint>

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

Side home_at(std::size_t index) {
  Counts counts{};
  int rest = static_cast<int>(index);
  for (int points = kHomeEdge; points >= 1; --points) {
    const auto& spreads = kSpreads[points];
    const auto checkers = std::ranges::upper_bound(spreads, rest) - spreads.begin() - 1;
    rest -= spreads[checkers];
    const Point point = kHomeEdge + 1 - points;
    counts[point] = static_cast<std::uint8_t>(checkers);  // On this point and above, so far.
  }
  for (Point point = 1; point < kHomeEdge; ++point) {
    counts[point] -= counts[point + 1];
  }
  return Side::from_counts(counts.data());
}

enum class Goal : std::uint8_t { kAllOff, kFirstOff };

/// The rolls that each home needs to reach the goal, which has number 0.
///
/// With no opponent every die can be played, so the best play is found a die at a time.
template <std::size_t Length>
std::vector<RollCounts<Length>> count_rolls(Goal goal) {
  const std::size_t homes = homes_of(kMaxCheckers);
  std::vector<RollCounts<Length>> counts(homes);
  std::vector<double> mean(homes);
  // best[home][die][n]: where the best n + 1 steps of that die lead.
  std::vector<std::array<std::array<HomeIndex, 3>, kFaces + 1>> best(homes);
  const auto better = [&](HomeIndex a, HomeIndex b) { return mean[b] < mean[a] ? b : a; };

  const auto solve = [&](std::size_t home) NARDY_HOT_LOOP {
    const Side side = home_at(home);
    const Walker walker(side, kTrack, 0);
    std::array<HomeIndex, kRollCount> results{};
    mean[home] = Length;  // Worse than any result, until it is known.
    results.fill(static_cast<HomeIndex>(home));

    for (int die = 1; die <= kFaces; ++die) {
      auto& steps = best[home][die];
      steps.fill(static_cast<HomeIndex>(home));
      for (const Point source : Each(walker.sources(die))) {
        const Point to = Step{.from = source, .die = die}.to();
        Side moved = side;
        moved.move(source, to);
        const HomeIndex next = goal == Goal::kFirstOff && to == kOff ? 0 : index_of(moved);
        steps = {better(steps[0], next), better(steps[1], best[next][die][0]),
                 better(steps[2], best[next][die][1])};
        for (int other = 1; other <= kFaces; ++other) {
          HomeIndex& result = results[Dice::of(die, other).index()];
          result = better(result, best[next][other][other == die ? 2 : 0]);
        }
      }
    }

    std::array<double, Length> sums{};
    double total = kThrows;
    for (const Dice dice : kRolls) {
      const HomeIndex result = results[dice.index()];
      const double weight = dice.weight();
      total += weight * mean[result];
      for (std::size_t rolls = 1; rolls < Length; ++rolls) {
        sums[rolls] += weight * counts[result][rolls - 1];
      }
    }
    mean[home] = total / kThrows;
    std::ranges::transform(sums, counts[home].begin(),
                           [](double sum) { return static_cast<float>(sum / kThrows); });
  };

  counts[0][0] = 1;
  for (std::size_t home = 1; home < homes; ++home) {
    solve(home);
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

TwoSidedTable::TwoSidedTable() : results_(kSmallHomes), wins_(kSmallHomes * kSmallHomes) {
  // Solves one home against a range of others, whose replies to every result must be known.
  const auto solve = [&](std::size_t mine, std::size_t first, std::size_t last) NARDY_HOT_LOOP {
    for (std::size_t theirs = first; theirs < last; ++theirs) {
      const float* const replies = &wins_[theirs * kSmallHomes];
      double losses = 0;
      for (const Dice dice : kRolls) {
        float least = 1;
        for (const HomeIndex result : results_[mine][dice.index()]) {
          least = std::min(least, replies[result]);
        }
        losses += dice.weight() * static_cast<double>(least);
      }
      wins_[(mine * kSmallHomes) + theirs] = static_cast<float>(1 - (losses / kThrows));
    }
  };
  // Column 0 stays 0: the other side has finished.
  for (std::size_t home = 1; home < kSmallHomes; ++home) {
    results_[home] = results_of(home_at(home));
    solve(home, 1, home);
    for (std::size_t other = 1; other <= home; ++other) {
      solve(other, home, home + 1);
    }
  }
}

float TwoSidedTable::win(const Board& board) const {
  return wins_[(index_of(board.mine) * kSmallHomes) + index_of(board.theirs)];
}

}  // namespace nardy
