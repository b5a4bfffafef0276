#include "search/stakes.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "rules/error.hpp"

namespace nardy {

Stakes checked_stakes(Stakes stakes) {
  if (stakes.cube < 1 || stakes.cube > kLargestCube ||
      !std::has_single_bit(static_cast<unsigned>(stakes.cube))) {
    throw InvalidArgument("the cube must be a power of two up to 32768, not " +
                          std::to_string(stakes.cube));
  }
  if (stakes.limit != 0 && (stakes.limit < stakes.cube || stakes.limit > kLargestCube ||
                            !std::has_single_bit(static_cast<unsigned>(stakes.limit)))) {
    throw InvalidArgument("the cube limit must be a power of two from the cube to 32768, not " +
                          std::to_string(stakes.limit));
  }
  if (stakes.my_away == 0 && stakes.their_away == 0) {
    stakes.limit = stakes.cube == kLargestCube ? 1 : stakes.limit / stakes.cube;
    stakes.cube = 1;
    stakes.crawford = false;
    return stakes;
  }
  const auto [nearest, farthest] = std::minmax(stakes.my_away, stakes.their_away);
  if (nearest < 1 || farthest > kMostAway) {
    throw InvalidArgument("each side of a match must be 1 to " + std::to_string(kMostAway) +
                          " points away, not " + std::to_string(stakes.my_away) + " and " +
                          std::to_string(stakes.their_away));
  }
  if (stakes.crawford && nearest != 1) {
    throw InvalidArgument("in the Crawford game one side is 1 point away");
  }
  stakes.jacoby = stakes.beavers = false;
  return stakes;
}

}  // namespace nardy
