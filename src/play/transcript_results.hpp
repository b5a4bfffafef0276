// Who won a recorded game, and how much. Result lines are often wrong, so evidence is weighed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "play/replay.hpp"
#include "play/transcript.hpp"

namespace nardy {

/// What a file says of a game's end.
struct StatedResult {
  std::optional<int> winner{};
  std::int64_t points = 0;  ///< 0 if it does not say.
  bool certain = false;     ///< The next game's score bears it out.
  bool guessed = false;     ///< Nothing in the file shows who won.
};

/// The score of the `following` game is believed first, then the column of a result line.
StatedResult stated_result(const GameTranscript& written, const GameTranscript* following,
                           int length);

/// Gives the game its result. Returns what to say of it, if the file and the board disagree.
std::optional<std::string> apply_result(GameRecord& game, GameReplay& replay,
                                        const GameTranscript& written, const StatedResult& result);

/// What to say of a game that has been given another result than its result line says.
std::optional<std::string> remark_on_result_line(const GameState& end,
                                                 const GameTranscript& written);

}  // namespace nardy
