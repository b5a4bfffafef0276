// A review as JSON, in the versioned form of its file.
#pragma once

#include <span>
#include <vector>

#include "review/review.hpp"
#include "support/json.hpp"

namespace nardy::review {

inline constexpr const char* kFormat = "nardy-review";
inline constexpr int kVersion = 1;

Json to_json(const Review& review);
Json to_json(std::span<const Decision> decisions);
Json to_json(const Totals& totals);

/// Reads what any release wrote. Totals and grades are worked out again, and a play or a cube
/// action is spelled afresh, so no name holds other text. Throws ParseError, which names the place.
Review review_from_json(const Json& data);
std::vector<Decision> decisions_from_json(const Json& list, const Rules& rules);

}  // namespace nardy::review
