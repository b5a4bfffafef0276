// The JSON form of a match.
#pragma once

#include <cstdint>

#include "play/match.hpp"

namespace nardy {

inline constexpr const char* kMatchFormat = "nardy-match";

/// Version 2 adds `set_up` and `resignation`, and is written only for a match that has either.
inline constexpr int kMatchVersion = 2;

Json to_json(const Match& match);
Json to_json(const GameRecord& game);

/// What a reader does about a record that no game by the rules could give.
enum class Faults : std::uint8_t {
  kRefuse,  ///< But for a play that the record itself marks as `illegal`.
  kWarn,    ///< An illegal play stands, and a game that cannot be followed breaks off.
};

/// Makes the plays again, and does not trust the positions. Throws ParseError.
///
/// Any `rules`, `cube`, `jacoby`, `length` and `opening` of `terms` replace what the record says.
Match match_from_json(const Json& record, Faults faults, const Json& terms = {},
                      DiceSource dice = DiceSource::unpredictable());

/// Plays one game's JSON in a game that has not begun. Throws ParseError.
void replay_game(GameRecord& game, const Json& record);

}  // namespace nardy
