// Asking the engine about one decision.
#pragma once

#include <optional>

#include "engine/engine.hpp"
#include "review/review.hpp"

namespace nardy::review {

/// What judging a decision takes besides the decision itself.
struct Circumstances {
  std::optional<OpeningRule> opening{};  ///< For the first roll of a game that began with a throw.
  std::optional<Board> after{};          ///< What an illegal play leaves, if that is a board.
  int beavers = 0;                       ///< How many came before an answer to a double.
};

struct Method {
  int depth = kSearchDepth;
  bool short_rollouts = false;  ///< They follow the search of a decision whose grade is in doubt.
  bool deep = false;            ///< After the search, each decision with a fault is rolled out.
  Judgement judgement{};
};

/// Fills in the choices, the luck and `counted` of a decision that only says what was played.
void search_decision(Decision& decision, const Circumstances& circumstances, const Engine& engine,
                     const Method& method);

/// Whether a search found enough fault with it for the deep effort to roll it out.
bool needs_second_opinion(const Decision& decision);

/// The request for that rollout, whose result goes to settle().
Request second_opinion(const Decision& decision);
void settle(Decision& decision, const Circumstances& circumstances, const Result& result);

}  // namespace nardy::review
