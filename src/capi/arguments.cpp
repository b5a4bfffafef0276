#include "capi/arguments.hpp"

#include <limits>
#include <string>

namespace nardy::capi {
namespace {

using std::to_string;

constexpr std::size_t kFirstRulesSize = 24;
constexpr std::size_t kFirstStakesSize = 36;

int points(std::int32_t value, const char* name) {
  return static_cast<int>(within(value, 0, std::numeric_limits<std::int32_t>::max(), name));
}

/// The engine would ignore these options, and the caller should know.
void refuse_contradictions(const Stakes& stakes) {
  if (stakes.is_match() && (stakes.jacoby || stakes.beavers)) {
    throw InvalidArgument("the Jacoby rule and beavers belong to money play");
  }
  if (stakes.crawford && !stakes.is_match()) {
    throw InvalidArgument("money play has no Crawford game");
  }
  if (stakes.crawford && (stakes.cube != 1 || stakes.owner != Owner::kNobody)) {
    throw InvalidArgument("the cube is not turned in the Crawford game");
  }
}

}  // namespace

void refuse_null(const char* name) { throw InvalidArgument(std::string(name) + " is NULL"); }

Rules rules_of(const nardy_rules* given) {
  const nardy_rules raw = read_growing(given, kFirstRulesSize, "rules");
  const Rules rules{
      .variant = member_up_to(Variant::kBackgammon, raw.game, "rules.game"),
      .checkers = raw.checkers == 0 ? kMaxCheckers : raw.checkers,
      .block = member_up_to(BlockRule::kFree, raw.block, "rules.block"),
      .block_in_passing = flag(raw.block_in_passing, "rules.block_in_passing"),
      .second_from_head =
          member_up_to(SecondFromHead::kAnyDouble, raw.second_from_head, "rules.second_from_head")};
  check_rules(rules);
  if (rules.variant == Variant::kBackgammon &&
      rules != Rules{.variant = rules.variant, .checkers = rules.checkers}) {
    throw InvalidArgument("the block and head rules are options of long nardy, not backgammon");
  }
  return rules;
}

Stakes stakes_of(const nardy_stakes* given) {
  if (given == nullptr) {
    return {};
  }
  const nardy_stakes raw = read_growing(given, kFirstStakesSize, "stakes");
  const int length = points(raw.match_length, "stakes.match_length");
  const int mine = points(raw.my_score, "stakes.my_score");
  const int theirs = points(raw.their_score, "stakes.their_score");
  if (length > 0 && std::max(mine, theirs) >= length) {
    throw InvalidArgument("a match to " + to_string(length) + " is over at " + to_string(mine) +
                          "-" + to_string(theirs));
  }
  const Stakes stakes{.has_cube = true,
                      .owner = member_up_to(Owner::kTheirs, raw.owner, "stakes.owner"),
                      .crawford = flag(raw.crawford, "stakes.crawford"),
                      .jacoby = flag(raw.jacoby, "stakes.jacoby"),
                      .beavers = flag(raw.beavers, "stakes.beavers"),
                      .cube = raw.cube == 0 ? 1 : raw.cube,
                      .my_away = length > 0 ? length - mine : 0,
                      .their_away = length > 0 ? length - theirs : 0,
                      .limit = raw.cube_limit};
  refuse_contradictions(stakes);
  return checked_stakes(stakes);
}

std::vector<Hop> hops_of(const nardy_move& move) {
  std::vector<Hop> hops(within(move.count, 0, NARDY_MAX_STEPS, "move.count"));
  std::transform(move.steps, move.steps + hops.size(), hops.begin(),
                 [](nardy_step step) { return Hop{.from = step.source, .to = step.target}; });
  return hops;
}

int threads_of(std::int32_t threads, const char* name) {
  return within(threads, 0, kMostThreads, name) > 0 ? threads : usable_cores();
}

}  // namespace nardy::capi
