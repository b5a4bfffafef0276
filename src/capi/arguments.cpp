#include "capi/arguments.hpp"

#include <string>

#include "support/parallel.hpp"

namespace nardy::capi {
namespace {

constexpr std::size_t kFirstRulesSize = 24;
constexpr std::size_t kFirstStakesSize = 36;

}  // namespace

void refuse_null(const char* name) {
  throw InvalidArgument("null", "{field} is NULL", {{"field", name}});
}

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
  return rules;
}

std::optional<Stakes> stakes_of(const nardy_stakes* given) {
  if (given == nullptr) {
    return std::nullopt;
  }
  const nardy_stakes raw = read_growing(given, kFirstStakesSize, "stakes");
  const auto points = [](std::int32_t value, const char* name) {
    return static_cast<int>(within(value, 0, kMostPoints, name));
  };
  return checked_stakes(
      {.cube = raw.cube == 0 ? 1 : raw.cube,
       .owner = member_up_to(Owner::kTheirs, raw.owner, "stakes.owner"),
       .match_length = points(raw.match_length, "stakes.match_length"),
       .score = {points(raw.my_score, "stakes.my_score"),
                 points(raw.their_score, "stakes.their_score")},
       .crawford = flag(raw.crawford, "stakes.crawford"),
       .jacoby = flag(raw.jacoby, "stakes.jacoby"),
       .beavers = flag(raw.beavers, "stakes.beavers"),
       .cube_limit = raw.cube_limit == 0 ? std::nullopt : std::optional(raw.cube_limit)});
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
