// What a saved page shows of a review, as web/report/data.d.ts describes it. It is rounded, since a
// long match has a great deal of it.
#pragma once

#include <string>

#include "review/review.hpp"

namespace nardy::review {

struct Page {
  std::string title;
  Json data;
  std::string text;  ///< For a reader without JavaScript.
};

Page page_of(const Review& review);

// A season's index has these too.

/// The players with their totals, the terms and the result.
Json shown_match(const Review& review);
Json shown_totals(const Totals& totals);

/// A decision with its board and its choices.
Json shown_step(const Decision& decision);

}  // namespace nardy::review
