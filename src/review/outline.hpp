// The decisions of a match, before any is judged.
#pragma once

#include <vector>

#include "play/match.hpp"
#include "review/judge.hpp"

namespace nardy::review {

struct Outline {
  Review review;  ///< Each decision says only what was played, and has no choices.
  std::vector<Circumstances> circumstances;  ///< One for each decision, in order.
};

Outline outline_of(const Match& match);

/// Only the plays, with the stakes that the record gives them.
Review turns_of(const Match& match);

}  // namespace nardy::review
