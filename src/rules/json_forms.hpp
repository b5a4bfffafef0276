// Rules, dice and stakes as JSON. The readers throw InvalidArgument.
#pragma once

#include <array>

#include "rules/dice.hpp"
#include "rules/rules.hpp"
#include "rules/stakes.hpp"
#include "support/json.hpp"

namespace nardy {

/// In the order of their enums.
inline constexpr std::array kVariantNames{"long", "backgammon"};
inline constexpr std::array kBlockNames{"ahead", "home", "never", "free"};
inline constexpr std::array kSecondFromHeadNames{"doubles", "blocked", "any_double"};

/// Every field.
Json to_json(const Rules& rules);

/// A field that is null or left out has its default, and others are passed over.
Rules rules_from_json(const Json& fields);

/// `[high, low]`, or null.
Json dice_json(std::optional<Dice> dice);

/// Every field, but `cube_limit` only where there is one.
Json to_json(const Stakes& stakes);
Json to_json(const std::optional<Stakes>& stakes);

/// As rules_from_json().
Stakes stakes_from_json(const Json& fields);

}  // namespace nardy
