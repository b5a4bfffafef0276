// Stakes in the words of their options: `cube=2 owner=mine match-length=7 score=3a-5a`.
#pragma once

#include <optional>
#include <string>

#include "rules/stakes.hpp"
#include "support/json.hpp"

namespace nardy {

/// No stakes are `cubeless`, and the default ones `cubeful`.
std::string stakes_text(const std::optional<Stakes>& stakes);

/// From a cell of a table, which holds words or the fields of Stakes, or else is empty.
std::optional<Stakes> read_stakes(const Json& cell, const std::optional<Stakes>& if_empty);

/// `options` add to the stakes that an ID carried. They are fields of Stakes, with the score as
/// text, and `cubeful`.
std::optional<Stakes> with_options(const std::optional<Stakes>& carried, Json options);

}  // namespace nardy
