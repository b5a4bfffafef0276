// Any state token with sound check digits, and then any actions. Whatever the referee lets happen
// must give a token and a record that read back the same. Its transcript, with any damage, must
// give a match with as many games, or an error.
#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "notation/position_text.hpp"
#include "play/mat_writer.hpp"
#include "play/match_json.hpp"
#include "play/sgf_writer.hpp"
#include "play/state_token.hpp"
#include "play/transcript.hpp"

using namespace nardy;

namespace {

constexpr std::size_t kBodyLength = 118;

void act(Match& match, int code) {
  GameRecord& game = *match.games().back();
  const int detail = code / 16;
  switch (code % 16) {
    case 0: game.turn_cube(static_cast<ActionKind>(1 + (detail % 4))); break;
    case 1: game.offer_resignation({.player = detail % 2, .level = 1 + (detail / 2 % 3)}); break;
    case 2: game.answer_resignation(detail % 2 == 0); break;
    case 3: match.undo(); break;
    case 4: detail < 2 ? match.forfeit(detail) : (void)match.new_game(); break;
    default:
      if (const GameState& now = game.now(); now.dice && !now.ending) {
        const std::vector<Play> plays = now.position.legal_plays(*now.dice);
        game.play(plays[code % plays.size()]);
      } else {
        game.roll();
      }
  }
}

void play(Match& match, std::span<const std::uint8_t> codes) {
  for (const int code : codes.first(std::min<std::size_t>(codes.size(), 200))) {
    try {
      act(match, code);
    } catch (const InvalidArgument&) {
      continue;
    }
    const std::string token = state_token(match, {});
    assert(state_token(resume(token, DiceSource::seeded(1)).match, {}) == token);
  }
}

Json sides_json(const Board& board) {
  Json sides = Json::array();
  for (const Side& side : {board.mine, board.theirs}) {
    Json stacks = Json::object();
    for (const Point point : Each(side.occupied)) {
      stacks.set(std::to_string(point), side.count[point]);
    }
    sides.push(stacks);
  }
  return sides;
}

GameTranscript transcript_of_game(const GameRecord& game, int number) {
  const GameState& end = game.now();
  GameTranscript written{
      .number = number, .score = StatedScore{end.stakes.score[0], end.stakes.score[1]}, .cube = 1};
  for (const Action& action : game.history()) {
    written.entries.push_back({.kind = static_cast<TranscriptEntry::Kind>(action.kind),
                               .player = action.player,
                               .dice = {action.dice.high, action.dice.low},
                               .play = action.notation});
  }
  if (end.winner) {
    written.results.push_back(
        {.kind = TranscriptEntry::Kind::kWins, .player = end.winner, .value = end.points});
  }
  return written;
}

/// Three bytes say what is changed, where, and to what.
void damage(Transcript& transcript, int what, int where, int to) {
  constexpr std::array kTags{"CubeLimit", "Variation", "Start", "Setup 1", "Break 1", "Jacoby"};
  constexpr std::array kValues{"1", "2", "On", "long", "6/3", "hypergammon; cube 2; owner 1"};
  const std::int64_t number = to < 240 ? (to % 30) - 1 : std::int64_t{1} << (4 * (to - 240));
  const Board board =
      parse_position(to % 2 == 0 ? "backgammon bar 6 vs 24 5" : "backgammon 6 3 vs 24 5").board;
  GameTranscript& game = transcript.games[what / 16 % transcript.games.size()];
  std::vector<TranscriptEntry>& lines = where < 240 ? game.entries : game.results;
  TranscriptEntry& entry = lines.empty() ? lines.emplace_back() : lines[where % lines.size()];
  std::string play = entry.play.value_or("");
  switch (what % 16) {
    case 0: entry.kind = static_cast<TranscriptEntry::Kind>(to % 8); break;
    case 1: entry.player = to < 128 ? std::optional(to % 2) : std::nullopt; break;
    case 2: entry.dice = {to % 8, to / 8 % 8}; break;
    case 3:
      entry.play = play.replace(where % (play.size() + 1), 1, 1, static_cast<char>(to));
      break;
    case 4: entry.play = to % 2 == 0 ? std::optional("") : std::nullopt; break;
    case 5: entry.value = number; break;
    case 6: (to < 128 ? entry.after : entry.before) = sides_json(board); break;
    case 7:
      play =
          "Illegal play "
          "(0;0;0;1;0;A;B;0;0;0;1;0;0;-1;0;0;0;0;2;0;0;0;0;0;0;0;0;0;0;0;0;0;-1;0;0;0;0;0;0;0;)";
      entry.play = play.replace(where % play.size(), 1, 1, static_cast<char>(to));
      break;
    case 8: entry.ends_match = entry.doubtful = entry.named = true; break;
    case 9: game.score.value()[where % 2] = number; break;
    case 10: game.cube = number; break;
    case 11: game.number = to < 255 ? to % 4 : INT32_MAX; break;
    case 12: game.board = sides_json(board); break;
    case 13: game.setups = {{.entries_before = static_cast<std::size_t>(where)}}; break;
    case 14: transcript.length = number; break;
    default: transcript.tags.set(kTags[where % kTags.size()], kValues[to % kValues.size()]);
  }
}

void read_as_transcript(const Match& match, std::span<const std::uint8_t> codes) {
  Transcript transcript{.length = match.length(),
                        .tags = Json::object({{"Start", position_text(match.terms().start)}}),
                        .likeliest = "Backgammon",
                        .is_mat = true};
  for (const auto& game : match.games()) {
    transcript.games.push_back(transcript_of_game(*game, 1 + std::ssize(transcript.games)));
  }
  assert(match_from_transcript(transcript, {}).score() == match.score());
  for (; codes.size() >= 3; codes = codes.subspan(3)) {
    damage(transcript, codes[0], codes[1], codes[2]);
  }
  std::optional<Match> read;
  try {
    read = match_from_transcript(transcript, {});
    (void)mat_text(*read);
    (void)sgf_text(*read, "");
  } catch (const Error&) {
    if (!read) {
      return;
    }
  }
  assert(read->games().size() == match.games().size());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::span bytes(data, size);
  if (size < 2) {
    return 0;
  }
  const Position start = parse_position(bytes[0] % 2 == 0 ? "start" : "backgammon 6:2 vs 24 5");
  const Json terms = bytes[0] % 4 < 2 ? Json::object({{"length", 3}})
                                      : Json::object({{"beavers", true}, {"jacoby", true}});
  Match match(terms_from_json(start, terms), DiceSource::seeded(bytes[0]));
  match.new_game();
  const std::size_t middle = std::min<std::size_t>(2 + bytes[1], size);
  play(match, bytes.first(middle).subspan(2));
  const Match read = match_from_json(to_json(match), Faults::kRefuse);
  assert(to_json(read).dump() == to_json(match).dump() && mat_text(read) == mat_text(match));
  read_as_transcript(match, bytes.subspan(middle));

  // Two bytes change one digit, which the fuzzer could never do past the check digits.
  std::string body = state_token(match, {}).substr(0, kBodyLength);
  std::span rest = bytes.subspan(middle);
  for (; rest.size() >= 2 && rest[0] < kBodyLength; rest = rest.subspan(2)) {
    body[rest[0]] = static_cast<char>(rest[1]);
  }
  std::optional<Resumed> resumed;
  try {
    resumed = resume(sealed(body), DiceSource::seeded(1));
  } catch (const ParseError&) {
    return 0;
  }
  play(resumed->match, rest);
  return 0;
}
