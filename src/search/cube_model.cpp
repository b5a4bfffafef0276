#include "search/cube_model.hpp"

namespace nardy {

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

}  // namespace nardy
