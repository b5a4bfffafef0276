// A board from fixed seats, so that a client never has to flip one. Every point has white's number.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "rules/legality.hpp"
#include "rules/position.hpp"
#include "support/json.hpp"

namespace nardy {

inline constexpr int kWhiteSeat = 0;
inline constexpr int kBlackSeat = 1;

/// The numbers of a seat's steps in a view.
Numbering view_numbers(const Rules& rules, int seat);

/// The numbers in which a seat's plays are named: white's in long nardy, its own in backgammon.
Numbering name_numbers(const Rules& rules, int seat);

/// `points`, `bar`, `off`, `pips` and `on_roll`, and what a client needs to draw the game:
/// `tracks`, which holds each side's first and last point, `has_head` and `has_bar`.
Json view_json(const Position& position, int on_roll);

/// `[from, to]` for each step.
Json steps_json(std::span<const Hop> steps, Numbering numbering = {});
Json steps_json(Play play, Numbering numbering = {});

/// The inverse of steps_json(). Throws InvalidArgument.
std::vector<Hop> steps_from_json(const Json& steps, Numbering numbering = {});

/// The `name` and the `steps` of a legal play, as they are shown for that seat.
Json seen_json(const Position& position, Play play, int seat);

/// The inverse of view_json(), from the `points` and any `bar` and `off` of an object. Without
/// `off` it refuses a miscount.
Position position_from_view(const Json& view, int on_roll, const Rules& rules);

}  // namespace nardy
