// Any state token with sound check digits, and then any actions. Whatever the referee lets happen
// must give a token and a record that read back the same.
#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "notation/position_text.hpp"
#include "play/mat_writer.hpp"
#include "play/match_json.hpp"
#include "play/state_token.hpp"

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
