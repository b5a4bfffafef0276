// GNU Backgammon's full ID: the position ID, a colon and the match ID.
#include <algorithm>
#include <bit>

#include "notation/id_fields.hpp"
#include "notation/packed_bits.hpp"
#include "notation/text.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

constexpr std::size_t kMatchIdLength = 12;
constexpr int kCentred = 3;
constexpr int kPlaying = 1;
constexpr int kPointsBits = 15;

struct MatchId {
  int cube_exponent, owner, on_roll, crawford, state, deciding, doubled, resigned;
  std::array<int, 2> dice;
  int length;
  std::array<int, 2> score;
  int no_jacoby;

  /// Calls `visit(field, width)` for each field, from the lowest bits up.
  template <typename Visit>
  void for_each_field(const Visit& visit) {
    visit(cube_exponent, 4);
    visit(owner, 2);
    visit(on_roll, 1);
    visit(crawford, 1);
    visit(state, 3);
    visit(deciding, 1);
    visit(doubled, 1);
    visit(resigned, 2);
    visit(dice[0], 3);
    visit(dice[1], 3);
    visit(length, kPointsBits);
    visit(score[0], kPointsBits);
    visit(score[1], kPointsBits);
    visit(no_jacoby, 1);
  }
};

Situation read_ids(std::string_view position_id, std::string_view match_id) {
  if (match_id.size() != kMatchIdLength || !consists_of(match_id, kBase64)) {
    refuse_field("the match ID", "12 Base64 characters", match_id);
  }
  PackedBits bits = PackedBits::from_base64(match_id);
  MatchId id{};
  id.for_each_field([&](int& field, int width) { field = bits.take(width); });
  if (id.owner > 1 && id.owner != kCentred) {
    throw ParseError("bad_cube_owner", "the match ID gives the cube to neither player");
  }
  const Owner holder = id.owner == id.on_roll ? Owner::kMine : Owner::kTheirs;
  Stakes stakes{.cube = 1 << id.cube_exponent,
                .owner = id.owner == kCentred ? Owner::kNobody : holder,
                .match_length = id.length,
                .score = {id.score[id.on_roll], id.score[1 - id.on_roll]},
                .crawford = id.crawford != 0,
                .jacoby = id.no_jacoby == 0};
  // At a beaver the cube has already crossed over. It is read as the double that led to it.
  if (id.doubled != 0 && stakes.owner == Owner::kTheirs && stakes.cube > 1 && id.length == 0) {
    stakes.beavers = true;
    stakes.cube /= 2;
    stakes.owner = stakes.cube > 1 ? Owner::kMine : Owner::kNobody;
  }
  return {.position = position_of(read_position_id(position_id), kBackgammonRules),
          .dice = dice_if_rolled(id.dice[0], id.dice[1]),
          .stakes = stated_stakes(stakes),
          .doubled = id.doubled != 0,
          .player = id.on_roll};
}

/// Takes such as `match id: `, as gnubg and BGBlitz print it above a board.
bool take_label(Scanner& scanner, std::string_view name) {
  Scanner ahead = scanner;
  if (!ahead.take(name)) {
    return false;
  }
  ahead.take_one_of(" -");
  if (!ahead.take("id")) {
    return false;
  }
  ahead.skip_spaces();
  ahead.take_one_of(":=");
  ahead.skip_spaces();
  scanner = ahead;
  return true;
}

/// The two IDs, if they begin where `scanner` stands in the lower-case text.
std::optional<Situation> read_at(const IdText& id, Scanner scanner) {
  const auto as_written = [&](std::string_view part) {
    return id.text.substr(part.data() - id.lower.data(), part.size());
  };
  const std::string_view position_id = scanner.take_run(kBase64, kPositionIdLength);
  const bool is_spaced = !scanner.take_run(" ").empty();
  if (position_id.size() != kPositionIdLength) {
    return std::nullopt;
  }
  const bool id_ends_text =
      scanner.rest().size() == kMatchIdLength && scanner.rest().find(' ') == std::string::npos;
  if (scanner.take(":")) {
    scanner.skip_spaces();
  } else if (!is_spaced || !(take_label(scanner, "match") || id_ends_text)) {
    return std::nullopt;
  }
  return read_ids(as_written(position_id), as_written(scanner.take_word()));
}

}  // namespace

std::optional<Situation> find_gnubg_id(const IdText& id) {
  if (std::optional<Situation> bare = read_at(id, Scanner(id.lower))) {
    return bare;
  }
  for (const std::string_view name : {"position", "gnubg", "gnu"}) {
    for (std::size_t at = 0; (at = id.lower.find(name, at)) != id.lower.npos; ++at) {
      Scanner scanner(id.lower.substr(at));
      if (auto found = take_label(scanner, name) ? read_at(id, scanner) : std::nullopt) {
        return found;
      }
    }
  }
  return std::nullopt;
}

std::string gnubg_id_text(const Situation& situation) {
  check_has_ids(situation.position.rules, "a GNU ID");
  const Stakes& stakes = situation.stakes;
  if (std::max({stakes.match_length, stakes.score[0], stakes.score[1]}) >> kPointsBits != 0) {
    throw InvalidArgument("too_large_for_id",
                          "a GNU ID holds match lengths and scores up to {most}",
                          {{"most", (1 << kPointsBits) - 1}});
  }
  const int me = situation.player;
  const int holder = stakes.owner == Owner::kMine ? me : 1 - me;
  const Dice dice = situation.dice.value_or(Dice{.high = 0, .low = 0});
  MatchId id{.cube_exponent = std::countr_zero(static_cast<unsigned>(stakes.cube)),
             .owner = stakes.owner == Owner::kNobody ? kCentred : holder,
             .on_roll = me,
             .crawford = int{stakes.crawford},
             .state = kPlaying,
             .deciding = situation.doubled ? 1 - me : me,
             .doubled = int{situation.doubled},
             .resigned = 0,
             .dice = {dice.high, dice.low},
             .length = stakes.match_length,
             .score = {stakes.score[me], stakes.score[1 - me]},
             .no_jacoby = int{!stakes.jacoby}};
  PackedBits bits;
  id.for_each_field([&](int field, int width) { bits.put(field, width); });
  return position_id(situation.position.board) + ":" + bits.to_base64(kMatchIdLength);
}

}  // namespace nardy
