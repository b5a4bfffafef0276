// A review as JSON, in the versioned form of its file.
#pragma once

#include <span>
#include <vector>

#include "review/review.hpp"
#include "support/json.hpp"

namespace nardy::review {

inline constexpr const char* kFormat = "nardy-review";
inline constexpr int kVersion = 1;

template <typename Enum>
Json named(const std::optional<Enum>& member, std::span<const char* const> names) {
  return member ? Json(names[static_cast<std::size_t>(*member)]) : Json();
}

Json to_json(const Review& review);
Json to_json(std::span<const Decision> decisions);
Json to_json(const Totals& totals);

/// Reads what any release wrote. Totals and grades are worked out again, and a play or a cube
/// action is spelled afresh, so no name holds other text. Throws ParseError, which names the place.
Review review_from_json(const Json& data);

/// Without `rules`, each may be of any game.
std::vector<Decision> decisions_from_json(const Json& list, const std::optional<Rules>& rules);

}  // namespace nardy::review
