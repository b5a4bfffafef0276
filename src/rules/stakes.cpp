#include "rules/stakes.hpp"

#include <algorithm>
#include <bit>

#include "support/error.hpp"

namespace nardy {
namespace {

void check_power_of_two(int value, const char* field, const char* pattern) {
  if (!std::has_single_bit(static_cast<unsigned>(within(value, 1, kLargestCube, field)))) {
    throw InvalidArgument("not_a_power_of_two", pattern, {{"field", field}, {"value", value}});
  }
}

void check_limit(const Stakes& stakes, int limit) {
  check_power_of_two(limit, "cube_limit", "the cube limit must be a power of two, not {value}");
  if (stakes.cube > limit) {
    throw InvalidArgument("cube_above_limit",
                          limit == 1 ? "this game has no cube, so it cannot be {cube}"
                                     : "the cube stops at {limit}, so it cannot be {cube}",
                          {{"limit", limit}, {"cube", stakes.cube}});
  }
  if (limit == 1 && (stakes.owner != Owner::kNobody || stakes.jacoby || stakes.beavers)) {
    throw InvalidArgument("needs_cube", "without a cube there is no owner, Jacoby rule or beaver");
  }
}

void check_match(const Stakes& stakes) {
  const int length = stakes.match_length;
  const auto [mine, theirs] = stakes.score;
  if (std::max(mine, theirs) >= length) {
    throw InvalidArgument("score_ends_match", "a match to {length} is over at {mine}-{theirs}",
                          {{"length", length}, {"mine", mine}, {"theirs", theirs}});
  }
  if (stakes.jacoby || stakes.beavers) {
    throw InvalidArgument("money_rule_in_match",
                          "the Jacoby rule and beavers belong to money play");
  }
  if (stakes.crawford && std::max(mine, theirs) != length - 1) {
    throw InvalidArgument(
        "crawford_score",
        "the Crawford game needs a side with {needed} of {length} points, and the score is "
        "{mine}-{theirs}",
        {{"needed", length - 1}, {"length", length}, {"mine", mine}, {"theirs", theirs}});
  }
  if (stakes.crawford && (stakes.cube != 1 || stakes.owner != Owner::kNobody)) {
    throw InvalidArgument("crawford_cube", "the cube is not turned in the Crawford game");
  }
}

}  // namespace

const Stakes& checked_stakes(const Stakes& stakes) {
  check_power_of_two(stakes.cube, "cube", "the cube must be a power of two, not {value}");
  within(stakes.match_length, 0, kMostPoints, "match_length");
  for (const int points : stakes.score) {
    within(points, 0, kMostPoints, "a score");
  }
  if (stakes.cube_limit) {
    check_limit(stakes, *stakes.cube_limit);
  }
  if (stakes.match_length > 0) {
    check_match(stakes);
  } else if (stakes.crawford) {
    throw InvalidArgument("crawford_in_money", "money play has no Crawford game");
  }
  return stakes;  // NOLINT(bugprone-return-const-ref-from-parameter): callers copy it at once.
}

}  // namespace nardy
