// The table of commands as JSON Schema, and the check of a value against it.
#pragma once

#include <string_view>

#include "support/json.hpp"

namespace nardy {

/// The result of the `schema` command.
const Json& json_schema();

/// Throws InvalidArgument at the first fault of `value`, which messages call `name`. A field that
/// may be left out may also be null.
void check_fields(const Json& value, std::string_view type, std::string_view name);

}  // namespace nardy
