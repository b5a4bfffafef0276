#include "search/match_table.hpp"

#include <algorithm>

#include "search/cube_ladder.hpp"
#include "search/published_match_table.hpp"
#include "support/lazy.hpp"

namespace nardy {
namespace {

template <Variant V, Behaviour B>
struct TableOf : MatchTable {
  TableOf() : MatchTable(V, B, V == Variant::kBackgammon) {}
};

template <Variant V>
const MatchTable& table_of(Behaviour behaviour) {
  if (methods_of(behaviour).fitted_cube_model) {
    return lazy<TableOf<V, Behaviour::kLatest>>();
  }
  return lazy<TableOf<V, Behaviour::kFirst>>();
}

}  // namespace

GameTraits traits_of(Variant variant, Behaviour behaviour) {
  const bool fitted = methods_of(behaviour).fitted_cube_model;
  if (variant == Variant::kBackgammon) {
    return {.gammon_rate = 0.276,
            .opening_edge = 0.024,
            .efficiency = 0.68,
            .keeps_owner_unharmed = fitted};
  }
  // Measured by tools/cube_fit.py.
  return {.gammon_rate = fitted ? 0.242 : 0.233,
          .opening_edge = 0.094,
          .efficiency = fitted ? 0.79 : 0.77,
          .keeps_owner_unharmed = fitted};
}

const MatchTable& MatchTable::of(Variant variant, Behaviour behaviour) {
  return variant == Variant::kBackgammon ? table_of<Variant::kBackgammon>(behaviour)
                                         : table_of<Variant::kLongNardy>(behaviour);
}

MatchTable::MatchTable(Variant variant, Behaviour behaviour, bool start_from_published)
    : traits_(traits_of(variant, behaviour)) {
  const int known = start_from_published ? published::kMostAway : 0;
  std::size_t figure = 0;
  // A score depends only on those nearer to the end of the match.
  for (int away = 1; away <= kMostAway; ++away) {
    trailer_[away] = away <= known ? published::kTrailer[away - 1] : compute_trailer(away);
  }
  for (int leader = 1; leader <= kMostAway; ++leader) {
    set(leader, leader, 0.5);
    for (int trailer = leader + 1; trailer <= kMostAway; ++trailer) {
      set(leader, trailer,
          trailer <= known ? published::kLeader[figure++] : compute(leader, trailer));
    }
    for (int other = 1; other <= kMostAway; ++other) {
      cubeless_[leader][other] = compute_cubeless(leader, other);
    }
  }
}

void MatchTable::set(int my_away, int their_away, double chance) {
  chances_[my_away][their_away] = chance;
  chances_[their_away][my_away] = 1 - chance;
}

/// The trailer doubles at once, and the leader passes if the first rolls make that cheaper.
double MatchTable::compute_trailer(int away) const {
  if (away == 1) {
    return 0.5;
  }
  const double after_win = ((1 - traits_.gammon_rate) * chance(away - 2, 1, true)) +
                           (traits_.gammon_rate * chance(away - 4, 1, true));
  const double after_pass = chance(away - 1, 1, true);
  return (std::min((0.5 + traits_.opening_edge) * after_win, after_pass) +
          std::min((0.5 - traits_.opening_edge) * after_win, after_pass)) /
         2;
}

/// What the cube model makes of an even game at that score.
double MatchTable::compute(int my_away, int their_away) const {
  const auto gammon = static_cast<float>(traits_.gammon_rate / 2);
  const Chances even{.win = 0.5F, .win_gammon = gammon, .lose_gammon = gammon};
  const CubeInfo stakes{
      .has_cube = true, .crawford = my_away == 1, .my_away = my_away, .their_away = their_away};
  // At a game's start the cube is more alive than later. This value fits the published table.
  constexpr double kOpeningEfficiency = 0.8;
  return (1 + CubeLadder(CubeModel(*this), stakes).holding(even, kOpeningEfficiency)) / 2;
}

double MatchTable::compute_cubeless(int my_away, int their_away) const {
  const auto after = [&](int points) {
    return (cubeless_chance(my_away - points, their_away) +
            cubeless_chance(my_away, their_away - points)) /
           2;
  };
  return ((1 - traits_.gammon_rate) * after(1)) + (traits_.gammon_rate * after(2));
}

}  // namespace nardy
