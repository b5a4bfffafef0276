#include "play/transcript.hpp"

#include <algorithm>
#include <utility>

#include "notation/text.hpp"
#include "play/replay.hpp"
#include "play/stored_fields.hpp"

namespace nardy {
namespace {
namespace transcript_json {

constexpr std::array kKinds{"roll",   "double", "take",  "drop",
                            "beaver", "wins",   "loses", "unreadable"};

/// The items of an entry, which is a list because a file may have a million.
enum Item : std::uint8_t {
  kPlace,
  kKind,
  kPlayer,
  kDice,
  kPlay,
  kValue,
  kBefore,
  kAfter,
  kEndsMatch,
  kDoubtful,
  kNamed,
  kItems
};

std::span<const Json> tuple_of(const Json& value, std::size_t size, const char* name) {
  if (value.items().size() != size) {
    refuse_stored(name, "a list of " + std::to_string(size));
  }
  return value.items();
}

/// Small enough to add to another.
std::int64_t number(const Json& value, const char* name) {
  return value.integer(INT64_MIN / 4, INT64_MAX / 4, name);
}

int small_number(const Json& value, const char* name) {
  return static_cast<int>(value.integer(INT32_MIN, INT32_MAX, name));
}

std::optional<int> seat(const Json& value) {
  return value.is_null() ? std::nullopt
                         : std::optional(static_cast<int>(value.integer(0, 1, "player")));
}

std::optional<std::string> text(const Json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.string());
}

TranscriptEntry entry(const Json& json) {
  const auto items = tuple_of(json, kItems, "an entry");
  const auto kind = static_cast<TranscriptEntry::Kind>(items[kKind].choice(kKinds, "kind"));
  Faces dice{};
  if (kind == TranscriptEntry::Kind::kRoll) {
    const auto faces = tuple_of(items[kDice], 2, "dice");
    dice = {small_number(faces[0], "a die"), small_number(faces[1], "a die")};
  }
  const Json& value = items[kValue];
  return {.place = items[kPlace].string(),
          .kind = kind,
          .player = seat(items[kPlayer]),
          .dice = dice,
          .play = text(items[kPlay]),
          .value = value.is_null() ? std::nullopt : std::optional(number(value, "a value")),
          .before = items[kBefore],
          .after = items[kAfter],
          .ends_match = items[kEndsMatch].boolean(),
          .doubtful = items[kDoubtful].boolean(),
          .named = items[kNamed].boolean()};
}

std::vector<TranscriptEntry> entries(const Json& list) {
  std::vector<TranscriptEntry> all;
  all.reserve(list.items().size());
  for (const Json& each : list.items()) {
    all.push_back(entry(each));
  }
  return all;
}

void check_count(std::size_t count, std::size_t most, const char* excess) {
  if (count > most) {
    throw ParseError("unreadable", std::string("the file has more than ") + excess);
  }
}

}  // namespace transcript_json
}  // namespace

GameTranscript GameTranscript::from_json(const Json& fields) {
  using namespace transcript_json;
  check_count(fields["entries"].items().size(), kMostActions, "20,000 actions in a game");
  const Json& crawford = fields["crawford"];
  GameTranscript game{
      .place = fields["place"].string(),
      .number = small_number(fields["number"], "a game's number"),
      .score = std::nullopt,
      .entries = transcript_json::entries(fields["entries"]),
      .results = transcript_json::entries(fields["results"]),
      .crawford = crawford.is_null() ? std::nullopt : std::optional(crawford.boolean()),
      .board = fields["board"],
      .cube = transcript_json::number(fields["cube"], "cube"),
      .owner = seat(fields["owner"]),
      .starter = seat(fields["starter"]),
      .vague_result = text(fields["vague_result"])};
  if (!fields["score"].is_null()) {
    const auto points = tuple_of(fields["score"], 2, "score");
    game.score = {transcript_json::number(points[0], "a score"),
                  transcript_json::number(points[1], "a score")};
  }
  for (const auto& [index, setup] : fields["setups"].members()) {
    const auto parts = tuple_of(setup, 2, "a setup");
    game.setups.push_back(
        {.entries_before = static_cast<std::size_t>(number_of(index, 9).value_or(0)),
         .place = parts[0].string(),
         .board = parts[1].string()});
  }
  return game;
}

int GameTranscript::count(TranscriptEntry::Kind kind) const {
  return static_cast<int>(std::ranges::count(entries, kind, &TranscriptEntry::kind));
}

int GameTranscript::cube_turns() const {
  return count(TranscriptEntry::Kind::kDouble) + count(TranscriptEntry::Kind::kBeaver);
}

bool GameTranscript::begins_from(const Board& start) const {
  return board.is_array() && shows_board(board, start);
}

Transcript Transcript::from_json(const Json& head, std::vector<GameTranscript> games) {
  transcript_json::check_count(games.size(), kMostGames, "50,000 games");
  Transcript transcript{.length = transcript_json::number(head["length"], "match_length"),
                        .players = players_from_json(head["players"]),
                        .tags = tags_from_json(head["tags"]),
                        .likeliest = transcript_json::text(head["likeliest"]),
                        .is_mat = head["is_mat"].boolean(),
                        .games = std::move(games)};
  for (const Json& warning : head["warnings"].items()) {
    transcript.warnings.push_back(warning.string());
  }
  return transcript;
}

Sides sides_from_json(const Json& sides) {
  Sides read;
  for (const int side : {0, 1}) {
    for (const auto& [name, count] :
         transcript_json::tuple_of(sides, 2, "a board")[side].members()) {
      const auto point = within(number_of(name, 2).value_or(kOff), 1, kBar, "a point");
      read[side].count[point] = static_cast<int>(count.integer(0, INT32_MAX, "a checker count"));
    }
  }
  return read;
}

bool shows_board(const Json& sides, const Board& board) {
  return std::ranges::equal(sides_from_json(sides), sides_of(board), {}, &Stacks::count,
                            &Stacks::count);
}

ParseError fault_at(std::string_view place, std::string_view cause) {
  ParseError error("unreadable", cause);
  error.locate("{place}: ", {{"place", place}});
  return error;
}

}  // namespace nardy
