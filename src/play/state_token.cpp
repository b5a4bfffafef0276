#include "play/state_token.hpp"

#include <algorithm>
#include <bit>

#include "notation/packed_bits.hpp"
#include "notation/text.hpp"
#include "rules/validate.hpp"
#include "support/blake2b.hpp"

namespace nardy {
namespace {

constexpr std::string_view kVersion = "1.";
constexpr std::size_t kDigitCount = 116;
constexpr std::size_t kCheckDigitCount = 8;
constexpr std::size_t kMostSteps = 4;

/// A token's fields as plain numbers. Where one is optional, 0 is none and the rest are one higher.
struct Fields {
  int variant, checkers, block, block_in_passing, second_from_head;
  int opening, length, crawford_rule, jacoby, beavers, limit_bits;
  std::array<int, kBoardBytes> start, board;
  int games_before, is_set_up, rolls, player;
  MatchScore score;
  int crawford, cube_bits, owner;  ///< Before a double that waits for its answer.
  Faces dice;
  int offers;  ///< That double and its beavers.
  int resigner, resigned_level, ending, winner, points, step_count;
  std::array<int, 2 * kMostSteps> steps;

  /// The layout: `visit(field, width in bits)` for each, in order.
  template <typename Visit>
  void each(const Visit& visit) {
    const auto all = [&](int width, std::initializer_list<int*> fields) {
      for (int* const field : fields) {
        visit(*field, width);
      }
    };
    const auto items = [&](int width, std::span<int> fields) {
      for (int& field : fields) {
        visit(field, width);
      }
    };
    all(1, {&variant, &block_in_passing, &opening, &crawford_rule, &jacoby, &beavers, &is_set_up,
            &crawford});
    all(2, {&block, &second_from_head, &player, &owner, &resigner, &resigned_level, &winner});
    all(3, {&ending, &step_count});
    all(5, {&checkers, &limit_bits, &cube_bits, &offers});
    all(30, {&length, &games_before, &rolls, &points});
    items(30, score);
    items(3, dice);
    items(5, steps);
    items(4, start);
    items(4, board);
  }
};
static_assert(kMaxCheckers < 1 << 4);

template <typename T>
int packed(const std::optional<T>& value) {
  return value ? 1 + static_cast<int>(*value) : 0;
}

template <typename T>
std::optional<T> unpacked(int field, int choices) {
  return within(field, 0, choices, "a field") == 0 ? std::nullopt
                                                   : std::optional(static_cast<T>(field - 1));
}

int bits_of(int cube) { return std::bit_width(static_cast<unsigned>(cube)); }
int cube_of(int bits) { return 1 << (within(bits, 1, bits_of(kLargestCube), "a cube") - 1); }

std::array<int, kBoardBytes> counts_of(const Board& board) {
  std::array<int, kBoardBytes> counts{};
  std::ranges::copy(board.theirs.count, std::ranges::copy(board.mine.count, counts.begin()).out);
  return counts;
}

Position position_of(const std::array<int, kBoardBytes>& counts, const Rules& rules) {
  std::array<std::uint8_t, kBoardBytes> bytes{};
  std::ranges::transform(counts, bytes.begin(),
                         [](int count) { return static_cast<std::uint8_t>(count); });
  return {.rules = rules, .board = checked_board(bytes.data(), rules)};
}

Fields fields_of(const Match& match, std::span<const Hop> last_steps) {
  const Rules& rules = match.rules();
  const GameState& now = match.games().back()->now();
  Stakes stakes = now.stakes;
  if (now.offer) {
    stakes = now.player == 0 ? now.offer->before : now.offer->before.swapped();
  }
  Fields fields{
      .variant = static_cast<int>(rules.variant),
      .checkers = rules.checkers,
      .block = static_cast<int>(rules.block),
      .block_in_passing = static_cast<int>(rules.block_in_passing),
      .second_from_head = static_cast<int>(rules.second_from_head),
      .opening = static_cast<int>(now.opening),
      .length = stakes.match_length,
      .crawford_rule = static_cast<int>(match.terms().crawford),
      .jacoby = static_cast<int>(stakes.jacoby),
      .beavers = static_cast<int>(stakes.beavers),
      .limit_bits = bits_of(stakes.cube_limit.value_or(0)),
      .start = counts_of(match.terms().start.board),
      .board = counts_of(now.position.board),
      .games_before = static_cast<int>(match.games_begun() - 1),
      .is_set_up = static_cast<int>(now.is_set_up),
      .rolls = now.rolls,
      .player = packed(now.player),
      .score = stakes.score,
      .crawford = static_cast<int>(stakes.crawford),
      .cube_bits = bits_of(stakes.cube),
      .owner = static_cast<int>(stakes.owner),
      .dice = now.dice ? Faces{now.dice->high, now.dice->low} : Faces{},
      .offers = now.offer ? 1 + now.offer->beavers : 0,
      .resigner = now.resignation ? 1 + now.resignation->player : 0,
      .resigned_level = now.resignation ? now.resignation->level : 0,
      .ending = packed(now.ending),
      .winner = packed(now.winner),
      .points = now.points,
      .step_count = last_steps.size() > kMostSteps ? 0 : static_cast<int>(last_steps.size()),
      .steps = {}};
  for (int step = 0; step < fields.step_count; ++step) {
    fields.steps[2 * step] = last_steps[step].from;
    fields.steps[(2 * step) + 1] = last_steps[step].to;
  }
  return fields;
}

MatchTerms terms_of(const Fields& fields) {
  const Rules rules{.variant = static_cast<Variant>(fields.variant),
                    .checkers = fields.checkers,
                    .block = static_cast<BlockRule>(fields.block),
                    .block_in_passing = fields.block_in_passing != 0,
                    .second_from_head = static_cast<SecondFromHead>(
                        within(fields.second_from_head, 0, 2, "second_from_head"))};
  check_rules(rules);
  return {
      .start = position_of(fields.start, rules),
      .opening = static_cast<OpeningRule>(fields.opening),
      .stakes = {.match_length = fields.length,
                 .jacoby = fields.jacoby != 0,
                 .beavers = fields.beavers != 0,
                 .cube_limit = fields.limit_bits == 0 ? std::nullopt
                                                      : std::optional(cube_of(fields.limit_bits))},
      .crawford = fields.crawford_rule != 0 && fields.length > 0};
}

/// The roll and the offers are made again, so that the rules check them.
GameState state_of(const Fields& fields, const MatchTerms& terms) {
  Stakes stakes = terms.stakes;
  stakes.score = fields.score;
  stakes.crawford = fields.crawford != 0;
  stakes.cube = cube_of(fields.cube_bits);
  stakes.owner = static_cast<Owner>(within(fields.owner, 0, 2, "owner"));
  GameRecord game({.position = position_of(fields.board, terms.start.rules),
                   .stakes = checked_stakes(stakes),
                   .opening = terms.opening,
                   .is_set_up = fields.is_set_up != 0,
                   .rolls = fields.player == 0 ? 0 : fields.rolls,
                   .player = unpacked<int>(fields.player, 2)},
                  DiceSource::seeded(0));
  if (fields.dice != Faces{}) {
    game.roll(fields.dice);
  }
  for (int offer = 0; offer < fields.offers; ++offer) {
    game.turn_cube(offer == 0 ? ActionKind::kDouble : ActionKind::kBeaver);
  }
  if (const std::optional<int> resigner = unpacked<int>(fields.resigner, 2)) {
    game.offer_resignation({.player = *resigner, .level = fields.resigned_level});
  }
  GameState state = game.now();
  state.ending = unpacked<Ending>(fields.ending, std::ssize(kEndingNames));
  state.winner = unpacked<int>(fields.winner, 2);
  state.points =
      state.winner ? static_cast<int>(within(fields.points, 1, kMostPoints, "points")) : 0;
  const bool has_result = state.winner || state.ending == Ending::kBrokenOff;
  if (state.ending.has_value() != has_result ||
      (has_result && (state.offer || state.resignation)) ||
      state.position.board.finished() != (state.ending == Ending::kBearOff)) {
    throw ParseError("bad_state", "its result does not fit its game");
  }
  return state;
}

/// Swaps the two digits of Base64 that a URL would escape with those that stand in for them.
std::string swapped_digits(std::string text) {
  constexpr std::string_view kPairs = "+-/_";
  for (char& digit : text) {
    if (const std::size_t at = kPairs.find(digit); at != std::string_view::npos) {
      digit = kPairs[at ^ 1];
    }
  }
  return text;
}

Resumed read_digits(const std::string& digits, DiceSource dice) {
  PackedBits bits = PackedBits::from_base64(digits);
  Fields fields{};
  fields.each([&](int& field, int width) { field = bits.take(width); });
  const MatchTerms terms = terms_of(fields);
  const DiceSource own_dice = dice.for_game(fields.games_before);
  Resumed resumed{.match = Match(terms, std::move(dice), fields.games_before), .last_steps = {}};
  resumed.match.add_game(std::make_shared<GameRecord>(state_of(fields, terms), own_dice));
  const auto point = [&](int at) {
    return static_cast<Point>(within(fields.steps[at], kOff, kBar, "a point"));
  };
  for (int step = 0; step < within(fields.step_count, 0, kMostSteps, "steps"); ++step) {
    resumed.last_steps.push_back({.from = point(2 * step), .to = point((2 * step) + 1)});
  }
  return resumed;
}

}  // namespace

std::string sealed(std::string_view body) {
  const std::uint64_t hash = blake2b_64(body);
  PackedBits bits;
  bits.put(static_cast<std::uint32_t>(hash), 32);
  bits.put(static_cast<std::uint32_t>(hash >> 32), 32);
  return std::string(body) + swapped_digits(bits.to_base64(kCheckDigitCount));
}

std::string state_token(const Match& match, std::span<const Hop> last_steps) {
  PackedBits bits;
  fields_of(match, last_steps).each([&](int field, int width) { bits.put(field, width); });
  return sealed(std::string(kVersion) + swapped_digits(bits.to_base64(kDigitCount)));
}

Resumed resume(std::string_view token, DiceSource dice) {
  if (Scanner scanner(token); scanner.take_number(3) > 1 && scanner.take(".")) {
    throw ParseError("newer_version", "this state needs a newer release of nardy",
                     {{"version", token.substr(0, token.find('.'))}});
  }
  const std::string_view body = token.substr(0, kVersion.size() + kDigitCount);
  if (body.starts_with(kVersion) && token == sealed(body)) {
    try {
      Resumed resumed =
          read_digits(swapped_digits(std::string(body.substr(kVersion.size()))), std::move(dice));
      // This catches whatever the checks of single fields let through.
      if (state_token(resumed.match, resumed.last_steps) == token) {
        return resumed;
      }
    } catch (const Error&) {  // NOLINT(*-empty-catch): its cause would not help the caller.
    }
  }
  throw ParseError("bad_state", "state is damaged: send it as a reply gave it",
                   {{"field", "state"}});
}

}  // namespace nardy
