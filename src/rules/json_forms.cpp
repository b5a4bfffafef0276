#include "rules/json_forms.hpp"

#include "rules/validate.hpp"

namespace nardy {
namespace {

constexpr std::array kOwnerNames{"mine", "theirs"};

void read(const Json& fields, const char* name, bool& flag) {
  flag = !fields[name].is_null() && fields[name].boolean(name);
}

void read(const Json& fields, const char* name, int& number, int low, int high) {
  if (!fields[name].is_null()) {
    number = static_cast<int>(fields[name].integer(low, high, name));
  }
}

template <typename Enum>
void read(const Json& fields, const char* name, Enum& member, std::span<const char* const> names) {
  if (!fields[name].is_null()) {
    member = static_cast<Enum>(fields[name].choice(names, name));
  }
}

}  // namespace

Json to_json(const Rules& rules) {
  return Json::object(
      {{"game", kVariantNames[static_cast<int>(rules.variant)]},
       {"checkers", rules.checkers},
       {"block", kBlockNames[static_cast<int>(rules.block)]},
       {"block_in_passing", rules.block_in_passing},
       {"second_from_head", kSecondFromHeadNames[static_cast<int>(rules.second_from_head)]}});
}

Rules rules_from_json(const Json& fields) {
  Rules rules;
  read(fields, "checkers", rules.checkers, 1, kMaxCheckers);
  read(fields, "game", rules.variant, kVariantNames);
  read(fields, "block", rules.block, kBlockNames);
  read(fields, "block_in_passing", rules.block_in_passing);
  read(fields, "second_from_head", rules.second_from_head, kSecondFromHeadNames);
  check_rules(rules);
  return rules;
}

Json dice_json(std::optional<Dice> dice) {
  return dice ? Json::array({dice->high, dice->low}) : Json();
}

Json to_json(const Stakes& stakes) {
  const auto owner = static_cast<int>(stakes.owner);
  Json json = Json::object({{"cube", stakes.cube},
                            {"owner", owner == 0 ? Json() : kOwnerNames[owner - 1]},
                            {"match_length", stakes.match_length},
                            {"score", Json::array_of(stakes.score)},
                            {"crawford", stakes.crawford},
                            {"jacoby", stakes.jacoby},
                            {"beavers", stakes.beavers}});
  if (stakes.cube_limit) {
    json.set("cube_limit", stakes.cube_limit);
  }
  return json;
}

Json to_json(const std::optional<Stakes>& stakes) { return stakes ? to_json(*stakes) : Json(); }

Stakes stakes_from_json(const Json& fields) {
  Stakes stakes;
  read(fields, "cube", stakes.cube, 1, kLargestCube);
  read(fields, "match_length", stakes.match_length, 0, kMostPoints);
  if (const Json& score = fields["score"]; !score.is_null()) {
    if (score.items().size() != 2) {
      throw InvalidArgument(
          "wrong_type", "{field} must be {expected}, not {value}",
          {{"field", "score"}, {"expected", "a pair (mine, theirs)"}, {"value", score.shown()}});
    }
    for (const int side : {0, 1}) {
      stakes.score[side] = static_cast<int>(score.items()[side].integer(0, kMostPoints, "a score"));
    }
  }
  read(fields, "crawford", stakes.crawford);
  read(fields, "jacoby", stakes.jacoby);
  read(fields, "beavers", stakes.beavers);
  if (const Json& owner = fields["owner"]; !owner.is_null()) {
    stakes.owner = static_cast<Owner>(1 + owner.choice(kOwnerNames, "owner"));
  }
  if (!fields["cube_limit"].is_null()) {
    read(fields, "cube_limit", stakes.cube_limit.emplace(), 1, kLargestCube);
  }
  return checked_stakes(stakes);
}

}  // namespace nardy
