// A match as another program's file tells it, before the rules have been applied.
//
// The readers are in Python, and give it as JSON with the fields of _match_files/transcript.py.
// Its numbers are as the file has them, and may be far out of range.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "notation/position_id.hpp"
#include "play/match.hpp"

namespace nardy {

using StatedScore = std::array<std::int64_t, 2>;

/// An action, or a line that gives a game's result.
struct TranscriptEntry {
  /// The first five are those of ActionKind.
  enum class Kind : std::uint8_t {
    kRoll,
    kDouble,
    kTake,
    kDrop,
    kBeaver,
    kWins,
    kLoses,
    kUnreadable
  };

  std::string place;
  Kind kind;
  std::optional<int> player;  ///< None where the layout does not show whose it is.
  Faces dice;
  std::optional<std::string> play;    ///< None if unrecorded. Of an unreadable action, the cause.
  std::optional<std::int64_t> value;  ///< The cube of a double or at a roll, or a result's points.
  Json before;                        ///< The board at a roll, where the file has it.
  Json after;  ///< In place of the play, the board as the next player sees it.
  bool ends_match;
  bool doubtful;  ///< A result whose column does not prove whose it is.
  bool named;     ///< A result that says in words whose it is.
};

/// A position that the file sets up in the middle of a game.
struct TranscriptSetup {
  std::size_t entries_before;
  std::string place;
  std::string board;  ///< As an XGID begins.
};

struct GameTranscript {
  std::string place;
  int number;
  std::optional<StatedScore> score;
  std::vector<TranscriptEntry> entries{};
  std::vector<TranscriptEntry> results{};
  std::vector<TranscriptSetup> setups{};  ///< In their order.
  std::optional<bool> crawford;

  Json board;  ///< The first one, as its mover sees it: null, two sides or a position's text.
  std::int64_t cube;
  std::optional<int> owner;
  std::optional<int> starter;  ///< Of a game in which nobody has rolled yet.

  std::optional<std::string> vague_result;  ///< The place of a result that does not say who won.
  bool broken_off = false;  ///< nardy wrote this game from a record that it could not follow.

  /// Throws InvalidArgument.
  static GameTranscript from_json(const Json& fields);

  [[nodiscard]] int count(TranscriptEntry::Kind kind) const;
  [[nodiscard]] int cube_turns() const;

  /// Whether the file shows that it begins from this board.
  [[nodiscard]] bool begins_from(const Board& start) const;
};

struct Transcript {
  std::int64_t length;
  std::array<std::string, 2> players;
  Json tags;
  std::vector<std::string> warnings{};

  /// The variation to try first, where no tag names one. None for a format that holds only
  /// backgammon, whose games then show it by their first boards.
  std::optional<std::string> likeliest;

  bool is_mat = false;
  std::vector<GameTranscript> games{};

  /// Throws InvalidArgument.
  static Transcript from_json(const Json& head, std::vector<GameTranscript> games);
};

/// From two objects of `{point: count}`. Throws InvalidArgument.
Sides sides_from_json(const Json& sides);
bool shows_board(const Json& sides, const Board& board);

/// The match that fits the transcript best, with whatever is odd in its warnings. An illegal play
/// stands, and a game that cannot be followed breaks off. Throws Error.
///
/// Any `rules`, `cube`, `jacoby`, `length` and `opening` of `terms` replace what the file says.
Match match_from_transcript(Transcript transcript, const Json& terms);

/// A fault at one place of the file.
ParseError fault_at(std::string_view place, std::string_view cause);

}  // namespace nardy
