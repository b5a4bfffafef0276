#include "search/cube_model.hpp"

namespace nardy {
namespace {

/// A corner of the broken line that gives a live cube's value from the chance to win.
struct Knot {
  double win;
  double value;
};

double along(Knot from, Knot to, double win) {
  const double run = to.win - from.win;
  return run > 0 ? from.value + ((to.value - from.value) * (win - from.win) / run) : from.value;
}

}  // namespace

/// The shares of gammons and backgammons among wins and among losses, taken to stay as they are.
struct CubeModel::Margins {
  struct Shares {
    double gammon;
    double backgammon;
  };
  Shares wins;
  Shares losses;

  static Shares shares(double all, double gammon, double backgammon) {
    return all > 0 ? Shares{.gammon = std::clamp(gammon / all, 0.0, 1.0),
                            .backgammon = std::clamp(backgammon / all, 0.0, 1.0)}
                   : Shares{};
  }

  static Margins of(const Chances& chances) {
    return {.wins = shares(chances.win, chances.win_gammon, chances.win_backgammon),
            .losses = shares(1.0 - chances.win, chances.lose_gammon, chances.lose_backgammon)};
  }

  [[nodiscard]] Margins flipped() const { return {.wins = losses, .losses = wins}; }
};

double CubeModel::payoff(const CubeInfo& stakes, int points) const {
  if (!stakes.is_match()) {
    const bool gammons_count = !stakes.jacoby || stakes.owner != Owner::kNobody;
    return stakes.cube * (gammons_count ? points : std::clamp(points, -1, 1));
  }
  const int won = stakes.cube * points;
  const int mine = stakes.my_away - std::max(won, 0);
  const int theirs = stakes.their_away + std::min(won, 0);
  const bool post_crawford = stakes.my_away == 1 || stakes.their_away == 1;
  const double chance = stakes.limit == 1 ? table_->cubeless_chance(mine, theirs)
                                          : table_->chance(mine, theirs, post_crawford);
  return (2 * chance) - 1;
}

EquityScale CubeModel::scale(const CubeInfo& stakes) const {
  const double win = payoff(stakes, 1);
  const double loss = payoff(stakes, -1);
  return {.middle = (win + loss) / 2, .unit = (win - loss) / 2};
}

double CubeModel::mean_win(const CubeInfo& stakes, const Margins& margins) const {
  const double single = payoff(stakes, 1);
  const double gammon = payoff(stakes, 2);
  return single + (margins.wins.gammon * (gammon - single)) +
         (margins.wins.backgammon * (payoff(stakes, 3) - gammon));
}

double CubeModel::mean_loss(const CubeInfo& stakes, const Margins& margins) const {
  return -mean_win(stakes.swapped(), margins.flipped());
}

/// My chance to win at which the opponent could as well take as pass.
double CubeModel::cash_point(const CubeInfo& stakes, const Margins& margins) const {
  const CubeInfo doubled = stakes.doubled();
  const double win = mean_win(doubled, margins);
  if (!stakes.is_match() && stakes.limit == 0) {
    const double loss = -mean_loss(doubled, margins);
    return (loss + doubled.cube) / (win + loss + stakes.cube);
  }
  // In a match, or under a limit, the redoubles soon run out, so follow them to the end.
  const Knot low = doubled.swapped().may_double()
                       ? Knot{.win = take_point(doubled, margins), .value = payoff(doubled, -1)}
                       : Knot{.win = 0, .value = mean_loss(doubled, margins)};
  const double share = (payoff(stakes, 1) - low.value) / (win - low.value);
  return low.win + ((1 - low.win) * std::clamp(share, 0.0, 1.0));
}

double CubeModel::take_point(const CubeInfo& stakes, const Margins& margins) const {
  return 1 - cash_point(stakes.swapped(), margins.flipped());
}

CubeModel::Extremes CubeModel::extremes(const CubeInfo& stakes, const Chances& chances) const {
  const Margins margins = Margins::of(chances);
  const double win = std::clamp<double>(chances.win, 0, 1);
  const Knot lost{.win = 0, .value = mean_loss(stakes, margins)};
  const Knot won{.win = 1, .value = mean_win(stakes, margins)};
  Knot passed = stakes.swapped().may_double()
                    ? Knot{.win = take_point(stakes, margins), .value = payoff(stakes, -1)}
                    : lost;
  Knot cashed = stakes.may_double()
                    ? Knot{.win = cash_point(stakes, margins), .value = payoff(stakes, 1)}
                    : won;
  if (table_->behaviour() != Behaviour::kFirst) {
    // Nobody has to cash where playing on is worth more, so a cube never harms its owner.
    cashed.value = std::max(cashed.value, along(lost, won, cashed.win));
    passed.value = std::min(passed.value, along(lost, won, passed.win));
  }
  double live = along(passed, cashed, win);
  if (win < passed.win) {
    live = along(lost, passed, win);
  } else if (win > cashed.win) {
    live = along(cashed, won, win);
  }
  return {
      .dead = along(lost, won, win), .live = live, .passed = passed.value, .cashed = cashed.value};
}

/// Some roll always loses the market, so playing on is never quite worth a cash. Without this
/// margin, the least chance of a gammon would make a position too good to double.
double CubeModel::short_of_perfect(const CubeInfo& stakes, const Chances& chances,
                                   const Efficiencies& efficiencies) const {
  constexpr double kNearlyPerfect = 0.97;
  double efficiency = efficiencies.at(stakes);
  // Where a double decides the match, a higher estimate would talk a side out of it.
  if (stakes.is_match() && std::min(stakes.my_away, stakes.their_away) <= 2 * stakes.cube) {
    efficiency = std::min(efficiency, kNearlyPerfect);
  }
  const Extremes values = extremes(stakes, chances);
  const auto nearly = [&](double value) {
    return values.dead + (kNearlyPerfect * (value - values.dead));
  };
  return std::clamp(values.mixed(efficiency), nearly(std::min(values.live, values.passed)),
                    nearly(std::max(values.live, values.cashed)));
}

double CubeModel::holding(const CubeInfo& stakes, const Chances& chances,
                          const Efficiencies& efficiencies) const {
  const double value = short_of_perfect(stakes, chances, efficiencies);
  if (stakes.owner != Owner::kNobody || stakes.jacoby) {
    return value;
  }
  // Each owner has an estimate of its own, and nothing else puts the centred cube between them.
  const auto owned_by = [&](Owner owner) {
    CubeInfo owned = stakes;
    owned.owner = owner;
    return short_of_perfect(owned, chances, efficiencies);
  };
  return std::min(std::max(value, owned_by(Owner::kTheirs)), owned_by(Owner::kMine));
}

}  // namespace nardy
