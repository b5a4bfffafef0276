// What a transcript's match was played for, and from which board. Tags say much of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "play/transcript.hpp"

namespace nardy {

/// The .mat format has no place for set-ups, for games that break off, or for NackGammon. This
/// reads the tags and the mock play that stand for them. Throws ParseError.
void apply_mat_conventions(Transcript& transcript);

/// Puts any `cube`, `jacoby`, `length` and `opening` that the caller gives in place of the file's.
/// Returns whether it is known if the cube was in use.
bool apply_terms(Transcript& transcript, const Json& given);

/// The boards that the games may start from, the likeliest first. `fixed` holds those fields of
/// the rules that the caller has fixed.
std::vector<Position> likely_starts(const Transcript& transcript, const Json& fixed);

/// The value of an On or Off tag, or none if the file does not say.
std::optional<bool> tag_switch(const Json& tags, std::string_view lower_name);

/// The match before its first game, with the warnings so far. The games overrule a cube limit or
/// an opening rule that they break.
Match empty_match(const Transcript& transcript, const Position& start, bool jacoby,
                  bool cube_known);

}  // namespace nardy
