// Playing one game of a match's JSON through the rules.
#pragma once

#include <optional>

#include "play/replay.hpp"
#include "play/stored_fields.hpp"

namespace nardy {

/// Plays the stored actions, and gives the game its result. A result that the board contradicts
/// stands only if the `next_score` bears it out.
void replay_game(GameRecord& game, const StoredFields& stored, int number,
                 std::optional<MatchScore> next_score, Remarks& remarks);

}  // namespace nardy
