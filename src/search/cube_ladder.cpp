#include "search/cube_ladder.hpp"

namespace nardy {
namespace {

constexpr int kMe = 0;
constexpr int kThem = 1;

/// A corner of the broken line that gives a live cube's value from the chance to win.
struct Knot {
  double win;
  double value;
};

double along(Knot from, Knot to, double win) {
  const double run = to.win - from.win;
  return run > 0 ? from.value + ((to.value - from.value) * (win - from.win) / run) : from.value;
}

/// The shares of gammons and backgammons among a side's wins, taken to stay as they are.
struct Shares {
  double gammon = 0;
  double backgammon = 0;

  static Shares of(double all, double gammon, double backgammon) {
    const auto share = [&](double part) { return part > 0 ? std::min(part / all, 1.0) : 0; };
    return all > 0 ? Shares{.gammon = share(gammon), .backgammon = share(backgammon)} : Shares{};
  }
};

/// The values of playing on with a dead and with a fully live cube, and those of a pass by me and
/// by the opponent. Where a side cannot be doubled, its certain loss stands for its pass.
struct Extremes {
  double dead;
  double live;
  double passed;
  double cashed;

  [[nodiscard]] double mixed(double efficiency) const {
    return dead + (efficiency * (live - dead));
  }

  /// Some roll always lets the opponent back in, so playing on is worth a little less than a sure
  /// pass. Without this margin, the least chance of a gammon would make a position too good to
  /// double.
  [[nodiscard]] double short_of_perfect(const CubeInfo& stakes, double efficiency) const {
    constexpr double kNearlyPerfect = 0.97;
    // When a double would decide the match, overrating the unturned cube would wrongly advise
    // against it.
    if (stakes.is_match() && std::min(stakes.my_away, stakes.their_away) <= 2 * stakes.cube) {
      efficiency = std::min(efficiency, kNearlyPerfect);
    }
    const auto nearly = [&](double value) { return dead + (kNearlyPerfect * (value - dead)); };
    return std::clamp(mixed(efficiency), nearly(std::min(live, passed)),
                      nearly(std::max(live, cashed)));
  }
};

}  // namespace

/// One position on the ladder. It keeps the cash points that it has found, since each owner of the
/// cube and each cube action needs the same ones.
class CubeLadder::Walk {
 public:
  Walk(const CubeLadder& ladder, const Chances& chances)
      : ladder_(&ladder),
        win_(std::clamp<double>(chances.win, 0, 1)),
        shares_{Shares::of(chances.win, chances.win_gammon, chances.win_backgammon),
                Shares::of(1.0 - chances.win, chances.lose_gammon, chances.lose_backgammon)} {}

  /// `stakes` are the ladder's with any owner, or those after a double.
  Extremes extremes(const CubeInfo& stakes) {
    const int rung = stakes.cube == ladder_->stakes_.cube ? 0 : 1;
    const auto& [mine, theirs] = ladder_->rungs_[rung];
    const Knot lost{.win = 0, .value = -mean_win(rung, kThem)};
    const Knot won{.win = 1, .value = mean_win(rung, kMe)};
    Knot passed = theirs.may_double && stakes.owner != Owner::kMine
                      ? Knot{.win = 1 - cash_point(rung, kThem), .value = mine.loss}
                      : lost;
    Knot cashed = mine.may_double && stakes.owner != Owner::kTheirs
                      ? Knot{.win = cash_point(rung, kMe), .value = mine.win}
                      : won;
    const auto dead = [&](double win) { return lost.value + ((won.value - lost.value) * win); };
    if (ladder_->keeps_owner_unharmed_) {
      // Nobody has to cash where playing on is worth more.
      cashed.value = std::max(cashed.value, dead(cashed.win));
      passed.value = std::min(passed.value, dead(passed.win));
    }
    double live = 0;
    if (win_ < passed.win) {
      live = along(lost, passed, win_);
    } else {
      live = win_ > cashed.win ? along(cashed, won, win_) : along(passed, cashed, win_);
    }
    return {.dead = dead(win_), .live = live, .passed = passed.value, .cashed = cashed.value};
  }

  /// `value(stakes, extremes)` applies an estimated efficiency. Each owner has an estimate of its
  /// own, and nothing else puts the centred cube between them.
  template <typename Value>
  double between_owners(CubeInfo stakes, const Value& value) {
    const double own = value(stakes, extremes(stakes));
    if (stakes.owner != Owner::kNobody || stakes.jacoby) {
      return own;
    }
    stakes.owner = Owner::kTheirs;
    const double worst = value(stakes, extremes(stakes));
    stakes.owner = Owner::kMine;
    return std::min(std::max(own, worst), value(stakes, extremes(stakes)));
  }

  double holding(const CubeInfo& stakes, const Efficiencies& efficiencies) {
    return between_owners(stakes, [&](const CubeInfo& at, const Extremes& values) {
      return values.short_of_perfect(at, efficiencies.at(at));
    });
  }

  double holding(const CubeInfo& stakes, double efficiency) {
    return extremes(stakes).mixed(efficiency);
  }

  template <typename Efficiency>
  CubeValues decide(const Efficiency& efficiency) {
    return weigh_double(ladder_->stakes_, ladder_->rungs_[0][kMe].win,
                        [&](const CubeInfo& at) { return holding(at, efficiency); });
  }

 private:
  static constexpr double kUnknown = -1;

  [[nodiscard]] double mean_win(int rung, int side) const {
    const Payoffs& payoffs = ladder_->rungs_[rung][side];
    return payoffs.win + (shares_[side].gammon * payoffs.gammon_bonus) +
           (shares_[side].backgammon * payoffs.backgammon_bonus);
  }

  /// A side's chance to win at which the other could as well take as pass.
  double cash_point(int rung, int side) {
    if (rung > 1) {
      return find_cash_point(rung, side);
    }
    double& known = cash_points_[(2 * rung) + side];
    return known = known == kUnknown ? find_cash_point(rung, side) : known;
  }

  double find_cash_point(int rung, int side) {
    const int other = 1 - side;
    const double win = mean_win(rung + 1, side);
    if (!ladder_->has_top_) {
      const double loss = mean_win(rung + 1, other);
      const int cube = ladder_->stakes_.cube << rung;
      return (loss + (2 * cube)) / (win + loss + cube);
    }
    const auto& above = ladder_->rungs_[rung + 1];
    const Knot low = above[other].may_double
                         ? Knot{.win = 1 - cash_point(rung + 1, other), .value = above[side].loss}
                         : Knot{.win = 0, .value = -mean_win(rung + 1, other)};
    const double share = (ladder_->rungs_[rung][side].win - low.value) / (win - low.value);
    return low.win + ((1 - low.win) * std::clamp(share, 0.0, 1.0));
  }

  const CubeLadder* ladder_;
  double win_;
  std::array<Shares, 2> shares_;
  std::array<double, 4> cash_points_{kUnknown, kUnknown, kUnknown, kUnknown};
};

CubeLadder::CubeLadder(const CubeModel& model, const CubeInfo& stakes)
    : stakes_(stakes),
      has_top_(stakes.is_match() || stakes.limit != 0),
      keeps_owner_unharmed_(model.traits().keeps_owner_unharmed) {
  const auto payoffs = [&](CubeInfo at) {
    const double win = model.payoff(at, 1);
    const double gammon = model.payoff(at, 2);
    Payoffs found{.win = win,
                  .gammon_bonus = gammon - win,
                  .backgammon_bonus = model.payoff(at, 3) - gammon,
                  .loss = model.payoff(at, -1),
                  .may_double = false};
    at.owner = Owner::kMine;
    found.may_double = at.may_double();
    return found;
  };
  CubeInfo at = stakes;
  for (int rung = 0;; ++rung, at = at.doubled()) {
    rungs_[rung] = {payoffs(at), payoffs(at.swapped())};
    // Endless redoubles have a closed form, which looks no further than a redouble's take.
    if (!(rungs_[rung][kMe].may_double || rungs_[rung][kThem].may_double) ||
        (!has_top_ && rung == 2)) {
      return;
    }
  }
}

double CubeLadder::holding(const Chances& chances, double efficiency) const {
  return Walk(*this, chances).holding(stakes_, efficiency);
}

double CubeLadder::holding(const Chances& chances, const Efficiencies& efficiencies) const {
  return Walk(*this, chances).holding(stakes_, efficiencies);
}

double CubeLadder::least_holding(const Chances& chances) const {
  return Walk(*this, chances)
      .between_owners(stakes_, [](const CubeInfo& at, const Extremes& values) {
        return values.short_of_perfect(at, values.live < values.dead ? kHighestEfficiency : 0);
      });
}

CubeValues CubeLadder::decide(const Chances& chances, double efficiency) const {
  return Walk(*this, chances).decide(efficiency);
}

CubeValues CubeLadder::decide(const Chances& chances, const Efficiencies& efficiencies) const {
  return Walk(*this, chances).decide(efficiencies);
}

}  // namespace nardy
