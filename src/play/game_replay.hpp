// Playing one game of a match's JSON through the rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "play/match_json.hpp"
#include "play/stored_fields.hpp"

namespace nardy {

inline constexpr std::size_t kMostActions = 20'000;  ///< Of each kind, in one game.

/// Where a reader has come to, and what it has found wrong.
struct Remarks {
  Faults faults;
  std::string place = "the file";
  std::vector<std::string> warnings{};

  /// Something that is odd, but possible.
  void note(const std::string& remark) { warnings.push_back(place + ": " + remark); }

  /// Something that no game by the rules gives. Throws ParseError unless faults are let stand.
  void fault(const std::string& remark);
};

/// Plays the stored actions, and gives the game its result. A result that the board contradicts
/// stands only if the `next_score` bears it out.
void replay_game(GameRecord& game, const StoredFields& stored, int number,
                 std::optional<MatchScore> next_score, Remarks& remarks);

}  // namespace nardy
