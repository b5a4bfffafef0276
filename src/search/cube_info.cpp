#include "search/cube_info.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace nardy {

CubeInfo cube_info(const std::optional<Stakes>& stakes) {
  if (!stakes) {
    return {};
  }
  CubeInfo info{.has_cube = true,
                .owner = stakes->owner,
                .crawford = stakes->crawford,
                .jacoby = stakes->jacoby,
                .beavers = stakes->beavers,
                .limit = stakes->cube_limit.value_or(0)};
  if (stakes->match_length == 0) {
    info.limit = stakes->cube == kLargestCube ? 1 : info.limit / stakes->cube;
    return info;
  }
  info.cube = stakes->cube;
  info.my_away = stakes->match_length - stakes->score[0];
  info.their_away = stakes->match_length - stakes->score[1];
  if (const int away = std::max(info.my_away, info.their_away); away > kMostAway) {
    throw InvalidArgument("too_far_away",
                          "a side can be at most {most} points from winning, not {away}",
                          {{"most", kMostAway}, {"away", away}});
  }
  return info;
}

}  // namespace nardy
