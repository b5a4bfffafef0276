// Plays and dice as text: `24/18 13/11`, `bar/22*`, `8/5(2)`, `6/off`; `65`.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/legality.hpp"
#include "rules/position.hpp"

namespace nardy {

/// The hops of a written play, in order and unjudged. Throws ParseError.
std::vector<Hop> read_hops(std::string_view text);

/// Judges a written play. Throws ParseError if it is unreadable, or could mean two plays.
///
/// The text and the verdict's error are in the numbers of `names`. A text that fits no checker in
/// those, but is legal in the mover's own, is read in the mover's own.
Verdict judge_text(const Position& position, Dice dice, std::string_view text,
                   Numbering names = {});

/// As judge_text(), but throws IllegalMove.
Play read_play(const Position& position, Dice dice, std::string_view text, Numbering names = {});

/// One hop for each step.
std::vector<Hop> steps_of(Play play);

/// The standard spelling: the steps of one checker are joined, and a stop is kept where it hits.
std::string play_text(const Position& position, Play play);
std::string hops_text(std::span<const Hop> hops, PointSet hits = 0);

/// The text of a play, with its points in other numbers.
std::string renumbered(std::string_view play, Numbering numbering);

/// The legal plays as players list them: those of the rearmost checkers first.
std::vector<Play> listed_plays(const Position& position, Dice dice);

/// Such as `65`, with the high die first.
std::string roll_text(Dice dice);

/// Reads `65`, `6-5` or `6,5`, in the order written. Throws ParseError.
std::array<int, 2> read_dice(std::string_view text);

}  // namespace nardy
