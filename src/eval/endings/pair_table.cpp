#include "eval/endings/pair_table.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "eval/endings/bearoff.hpp"
#include "rules/walker.hpp"
#include "support/hot_loop.hpp"
#include "support/lazy.hpp"
#include "support/prefetch.hpp"

namespace nardy {
namespace {

constexpr std::size_t kAbreast = PairTable::Values().size();
constexpr std::size_t kPlaysAhead = 12;  ///< How early the replies to a play are fetched.

}  // namespace

/// The homes of up to some number of checkers, and where each roll can take them.
struct PairTable::Homes {
  explicit Homes(int checkers) {
    std::vector<Side> sides = homes_up_to(checkers);
    std::ranges::stable_sort(sides, {}, &Side::pips);
    places.resize(sides.size());
    for (const Side& side : sides) {
      places[index_of(side)] = static_cast<HomeIndex>(pips.size());
      pips.push_back(side.pips);
    }
    starts.assign(1 + kRollCount, 0);  // The empty home has no plays.
    PlayList plays;
    for (const Side& side : std::span(sides).subspan(1)) {
      for (const Dice dice : kRolls) {
        Walker(side, kTrack, 0).generate(dice, plays);
        plays.for_each([&](Play play) {
          results.push_back(places[index_of((Tally(side) + change_of(play)).side())]);
        });
        starts.push_back(static_cast<std::uint32_t>(results.size()));
      }
    }
    results.resize(results.size() + kPlaysAhead);
  }

  /// How many homes have no more pips than this.
  [[nodiscard]] std::size_t up_to(int most) const {
    return std::ranges::upper_bound(pips, most) - pips.begin();
  }

  std::vector<HomeIndex> places;      ///< By a home's index.
  std::vector<int> pips;              ///< By its place.
  std::vector<std::uint32_t> starts;  ///< Of the results of each place and roll.
  std::vector<HomeIndex> results;     ///< As places.
};

const PairTable::Homes& PairTable::shared_homes(int checkers) {
  const auto of = []<int Checkers>() -> const Homes& {
    struct Of : Homes {
      Of() : Homes(Checkers) {}
    };
    return lazy<Of>();
  };
  if (checkers == 4) {
    return of.operator()<4>();
  }
  return checkers == 5 ? of.operator()<5>() : of.operator()<6>();
}

int PairTable::grow(Extent extent, float lost) {
  if (extent.checkers != extent_.checkers) {
    *this = {};
    homes_ = &shared_homes(extent.checkers);
    extent_.checkers = extent.checkers;
  }
  const int solved = extent_.pips;
  if (extent.pips > solved) {
    const std::size_t places = homes_->up_to(extent.pips);
    std::vector<float> values((places * places) + kAbreast);
    for (std::size_t row = 1; row < places_; ++row) {
      std::copy_n(&values_[row * places_], places_, &values[row * places]);
    }
    std::fill_n(values.begin(), places, lost);
    values_ = std::move(values);
    places_ = places;
    extent_.pips = extent.pips;
  }
  return solved;
}

PairTable::Extent PairTable::extent_for(const Board& board) {
  const auto left = [](const Side& side) {
    return std::accumulate(&side.count[1], &side.count[kHomeEdge + 1], 0);
  };
  return {.checkers = std::max({4, left(board.mine), left(board.theirs)}),
          .pips = std::max(board.mine.pips, board.theirs.pips)};
}

PairTable::Run PairTable::run_of(const Board& board) const {
  return {.mine = homes_->places[index_of(board.mine)],
          .first = homes_->places[index_of(board.theirs)],
          .count = 1};
}

float PairTable::at(const Board& board) const {
  const Run run = run_of(board);
  return values_[(run.first * places_) + run.mine];
}

void PairTable::set(Run run, const Values& values) {
  for (std::size_t i = 0; i < run.count; ++i) {
    values_[((run.first + i) * places_) + run.mine] = static_cast<float>(values[i]);
  }
}

/// A move lowers the pip count, so the homes of one count depend on none of each other.
void PairTable::for_each_run(int pips, const std::function<void(Run)>& solve) const {
  struct Places {
    std::size_t first;
    std::size_t end;
  };
  const auto solve_all = [&](Places own, Places opposing) {
    for (std::size_t first = opposing.first; first < opposing.end; first += kAbreast) {
      for (std::size_t mine = own.first; mine < own.end; ++mine) {
        solve({.mine = mine, .first = first, .count = std::min(kAbreast, opposing.end - first)});
      }
    }
  };
  const Places fresh{.first = homes_->up_to(pips - 1), .end = homes_->up_to(pips)};
  solve_all(fresh, {.first = 1, .end = fresh.first});
  solve_all({.first = 1, .end = fresh.end}, fresh);
}

template <std::size_t Width>
NARDY_HOT_LOOP PairTable::Values PairTable::mean_reply_of(Run run) const {
  Values sums{};
  const auto replies_to = [&](std::size_t play) {
    const std::size_t place = std::min<std::size_t>(homes_->results[play], places_ - 1);
    return &values_[(place * places_) + run.first];
  };
  const std::uint32_t* start = &homes_->starts[run.mine * kRollCount];
  for (const Dice dice : kRolls) {
    std::array<float, Width> least;
    least.fill(std::numeric_limits<float>::max());
    for (std::uint32_t play = start[0]; play < start[1]; ++play) {
      prefetch(replies_to(play + kPlaysAhead), sizeof least + sizeof(float));
      std::transform(least.begin(), least.end(), replies_to(play), least.begin(),
                     [](float a, float b) { return a < b ? a : b; });
    }
    ++start;
    for (std::size_t i = 0; i < Width; ++i) {
      sums[i] += dice.weight() * static_cast<double>(least[i]);
    }
  }
  for (std::size_t i = 0; i < Width; ++i) {
    sums[i] /= kThrows;
  }
  return sums;
}

PairTable::Values PairTable::mean_reply(Run run) const {
  return run.count <= kAbreast / 4 ? mean_reply_of<kAbreast / 4>(run)
                                   : mean_reply_of<kAbreast>(run);
}

}  // namespace nardy
