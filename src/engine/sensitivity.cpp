#include "engine/sensitivity.hpp"

#include <algorithm>
#include <cmath>

namespace nardy {

double openness(const Chances& chances) {
  double sum = 0;
  for (const double chance : chances.to_array()) {
    sum += chance * (1 - chance);
  }
  return std::max(sum, 0.0);
}

Chances tilted(const Chances& chances, double tilt) {
  // Not by exp(), whose last bit differs between platforms.
  const double size = 1 + std::abs(tilt) + (tilt * tilt / 2);
  const double factor = tilt < 0 ? 1 / size : size;
  const auto times = [](double odds, double chance) {
    return static_cast<float>(odds * chance / ((odds * chance) + 1 - chance));
  };
  return {.win = times(factor, chances.win),
          .win_gammon = times(factor, chances.win_gammon),
          .win_backgammon = times(factor, chances.win_backgammon),
          .lose_gammon = times(1 / factor, chances.lose_gammon),
          .lose_backgammon = times(1 / factor, chances.lose_backgammon)};
}

double Sensitivity::equity_of(const Chances& chances) const {
  const auto& [board, stakes, line] = node_;
  if (branch_ == CubeBranch::kBest) {
    return scale_.equity(judge_->quick_value(board, chances, stakes));
  }
  if (branch_ == CubeBranch::kNoDouble) {
    return scale_.equity(judge_->holding(board, chances, stakes, nullptr));
  }
  const double take = judge_->holding(board, chances, stakes.doubled(), nullptr);
  return scale_.equity(stakes.may_be_beavered() && take < 0 ? 2 * take : take);
}

double Sensitivity::slope(const Chances& chances, double error) const {
  constexpr double kDecided = 1e-3;
  constexpr double kLeastSlope = 0.15;  // Even a clear pass is only an estimate.
  const double open = openness(chances);
  if (!node_.stakes.has_cube || open < kDecided) {
    return 1;
  }
  const double tilt = std::clamp(2 * error / open, 0.05, 1.0);
  const Chances high = tilted(chances, tilt);
  const Chances low = tilted(chances, -tilt);
  return std::max((equity_of(high) - equity_of(low)) / (high.equity() - low.equity()), kLeastSlope);
}

double Sensitivity::moved(double equity, const Chances& before, const Chances& after) const {
  const double modelled = equity_of(after);
  if (!node_.stakes.has_cube) {
    return modelled;
  }
  // Only gammons are worth more than the cube, so it gets no further past that than the model does.
  const auto plain = [&](int points) {
    return scale_.equity(judge_->model().payoff(node_.stakes, points));
  };
  return std::clamp(equity + modelled - equity_of(before), std::min({plain(-1), modelled, equity}),
                    std::max({plain(1), modelled, equity}));
}

}  // namespace nardy
