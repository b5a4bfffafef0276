// A row for each turn of a match, or for each decision of a review, as docs/tables.md lists them.
#pragma once

#include <span>

#include "review/review.hpp"

namespace nardy::review {

/// What each column holds, by its name: "str", "int", "float" or "bool".
Json column_kinds(bool judged);

/// The cells of each column, by its name. `number` and `file` tell the record from the others in
/// its table.
Json columns_of(const Review& record, bool judged, int number, const Json& file);

/// What only their review knows, such as the players' names, is empty.
Json columns_of(std::span<const Decision> decisions);

}  // namespace nardy::review
