// The position ID of eXtreme Gammon, which is written from the bottom player's side.
#include <algorithm>
#include <bit>

#include "notation/id_fields.hpp"
#include "notation/plays.hpp"
#include "notation/text.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {
namespace xgid {

constexpr std::string_view kLetters = "ponmlkjihgfedcba-ABCDEFGHIJKLMNOP";
constexpr int kEmpty = kLetters.find('-');
constexpr int kJacoby = 1;
constexpr int kBeavers = 2;

enum Field : std::uint8_t {
  kBoard,
  kCube,
  kOwner,
  kTurn,
  kDice,
  kBottomScore,
  kTopScore,
  kFlags,
  kLength,
  kLimit,
  kFields
};

/// By the field's value, from -1.
constexpr std::array kOwners{Owner::kTheirs, Owner::kNobody, Owner::kMine};

int exponent_of(int power) { return std::countr_zero(static_cast<unsigned>(power)); }

Cells read_cells(std::string_view board) {
  if (board.size() != kColumns || !consists_of(board, kLetters)) {
    throw ParseError("bad_xgid_board",
                     "the board must be 26 characters, each a dash or a letter from A to P");
  }
  Cells cells{};
  std::ranges::transform(board, cells.begin(), [](char letter) {
    return static_cast<int>(kLetters.find(letter)) - kEmpty;
  });
  return cells;
}

/// As the bottom player sees them.
Stakes read_stakes(const std::vector<std::string_view>& fields, bool doubled) {
  const int limit = fields.size() > kLimit ? number_in(fields[kLimit], "the cube limit", 0, 99) : 0;
  const int cube = number_in(fields[kCube], "the cube's exponent", 0, kLargestCubeExponent);
  const int flags = number_in(fields[kFlags], "the rules field", 0, 3);
  // Some programs write 0 for no limit, and a double disproves a limit that forbids it.
  const bool has_limit = limit > (doubled ? cube : 0) && limit <= kLargestCubeExponent;
  return stated_stakes(
      {.cube = 1 << cube,
       .owner = kOwners[1 + number_in(fields[kOwner], "the cube's owner", -1, 1)],
       .match_length = number_in(fields[kLength], "the match length", 0, kMostIdPoints),
       .score = {number_in(fields[kBottomScore], "a score", 0, kMostIdPoints),
                 number_in(fields[kTopScore], "a score", 0, kMostIdPoints)},
       .crawford = flags == 1,
       .jacoby = (flags & kJacoby) != 0,
       .beavers = (flags & kBeavers) != 0,
       .cube_limit = has_limit ? std::optional(1 << limit) : std::nullopt});
}

Situation read_xgid(std::string_view id) {
  const auto fields = fields_of(id.substr(0, id.find_last_not_of(".,;)]") + 1), ':');
  if (fields.size() != kFields && fields.size() != kLimit) {  // Early versions had no cube limit.
    refuse_field_count(kFields, fields.size());
  }
  const Cells cells = read_cells(fields[kBoard]);
  const bool at_bottom = fields[kTurn] == "1";
  if (!at_bottom && fields[kTurn] != "-1") {
    refuse_field("the turn", "1 or -1", fields[kTurn]);
  }
  const std::optional<Dice> dice = dice_in(fields[kDice]);
  const bool doubled = fields[kDice].size() == 1 && consists_of(fields[kDice], "DBR");
  if (!dice && !doubled && fields[kDice] != "00") {
    refuse_field("the dice", "two digits from 1 to 6, 00 or D", fields[kDice]);
  }
  const Stakes stakes = read_stakes(fields, doubled);
  return {.position = position_of(sides_of(at_bottom ? cells : turned(cells)), kBackgammonRules),
          .dice = dice,
          .stakes = at_bottom ? stakes : stakes.swapped(),
          .doubled = doubled,
          .player = at_bottom ? 1 : 0};
}

}  // namespace xgid
}  // namespace

std::optional<Situation> find_xgid(const IdText& id) {
  std::size_t at = 0;
  const bool is_bare =
      id.text.find(':') == kColumns && consists_of(id.text.substr(0, kColumns), xgid::kLetters);
  const std::optional<std::string_view> rest = is_bare ? id.text : id.after_label("xgid", at);
  return rest ? std::optional(xgid::read_xgid(Scanner(*rest).take_word())) : std::nullopt;
}

std::string xgid_text(const Situation& situation) {
  using namespace xgid;
  check_has_ids(situation.position.rules, "an XGID");
  const bool at_bottom = situation.player == 1;
  const Board& board = situation.position.board;
  const Stakes stakes = at_bottom ? situation.stakes : situation.stakes.swapped();
  std::string letters;
  for (const int count : cells_of(at_bottom ? board : board.swapped())) {
    letters += kLetters[kEmpty + count];
  }
  std::string dice = situation.doubled ? "D" : "00";
  if (situation.dice) {
    dice = roll_text(*situation.dice);
  }
  const int limit = stakes.cube_limit.value_or(std::max(kUsualCubeLimit, 2 * stakes.cube));
  const int flags =
      int{stakes.crawford} + (stakes.jacoby ? kJacoby : 0) + (stakes.beavers ? kBeavers : 0);
  return filled("XGID={board}:{cube}:{owner}:{turn}:{dice}:{bottom}:{top}:{flags}:{length}:{limit}",
                {{"board", letters},
                 {"cube", exponent_of(stakes.cube)},
                 {"owner", std::ranges::find(kOwners, stakes.owner) - kOwners.begin() - 1},
                 {"turn", at_bottom ? 1 : -1},
                 {"dice", dice},
                 {"bottom", stakes.score[0]},
                 {"top", stakes.score[1]},
                 {"flags", flags},
                 {"length", stakes.match_length},
                 {"limit", exponent_of(limit)}});
}

}  // namespace nardy
