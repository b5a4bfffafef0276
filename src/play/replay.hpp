// Playing a record through the rules: the steps that nardy's JSON and other programs' files share.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "play/match_json.hpp"

namespace nardy {

inline constexpr std::size_t kMostGames = 50'000;
inline constexpr std::size_t kMostActions = 20'000;  ///< Of each kind, in one game.

/// Where a reader has come to, and what it has found wrong.
struct Remarks {
  Faults faults;
  std::string place = "the file";
  std::array<std::string, 2> players{"player 0", "player 1"};  ///< As remarks call them.
  std::vector<std::string> warnings{};

  /// Something that is odd, but possible.
  void note(const std::string& remark) { warnings.push_back(place + ": " + remark); }

  /// Something that no game by the rules gives. Throws ParseError unless faults are let stand.
  void fault(const std::string& remark);
};

// What is said of a match whose terms or score do not fit its games.

inline constexpr const char* kJacobyLeftOut =
    "the Jacoby rule is left out: it needs money play and a cube";
inline constexpr const char* kOpensOnDouble =
    "a game opens with a double, so the opening rule is reroll, not both_dice";

/// Such as "(3, 0)".
std::string score_text(std::int64_t first, std::int64_t second);
std::string wrong_score(const std::string& stated, const Match& match);
std::string disproved_limit(const std::string& game, int limit, Faults faults);

/// Thrown where a game cannot be followed any further.
struct Break : ParseError {
  explicit Break(std::string_view cause, std::optional<std::string> play = {})
      : ParseError("unreadable", cause), play(std::move(play)) {}

  std::optional<std::string> play;  ///< The one that left no valid board, if one did.
};

/// Makes a record's actions in one game. Those that the rules refuse throw Break.
class GameReplay {
 public:
  GameReplay(GameRecord& game, int number, Remarks& remarks)
      : game_(game), name_("game " + std::to_string(number)), remarks_(remarks) {}

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Makes it this player's turn to act, or leaves it to the rules if the record does not say.
  void give_turn(std::optional<int> player);

  void turn_cube(ActionKind kind);
  void roll(Faces dice);

  /// An illegal play stands, and gives false. It is a fault unless the record says that it `stood`.
  bool play(std::string_view text, bool stood = false);

  /// Each of these is a fault. `left_out` ends its remark.
  void break_off(const Break& lost, std::string_view left_out = "");
  void end_as_broken_off();
  void note_surplus(std::string_view left_out = "");

  /// For a game that is over on the board, and is worth other points than its record says. They
  /// stand if it `was_scored` so. Gives what to say of the game.
  std::string dispute_points(std::int64_t points, bool was_scored);

 private:
  GameRecord& game_;
  std::string name_;
  Remarks& remarks_;
};

}  // namespace nardy
