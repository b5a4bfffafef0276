// The board line of the FIBS server, which is written for the client that receives it.
#include <algorithm>

#include "notation/id_fields.hpp"
#include "notation/text.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {
namespace fibs {

constexpr int kUnlimited = 9999;

/// "My" is the client.
enum Field : std::uint8_t {
  kLength = 3,
  kMyScore,
  kTheirScore,
  kFirstCell,
  kTurn = 32,
  kMyDice,
  kTheirDice = 35,
  kCube = 37,
  kIMayDouble,
  kTheyMayDouble,
  kJustDoubled,
  kColour,
  kDirection,
  kMyOff = 45,
  kMyBar = 47,
  kTheirBar,
  kCrawfordDone = 51,
  kRedoubles,
  kFields
};

class BoardLine {
 public:
  explicit BoardLine(std::string_view line) : fields_(fields_of(line, ':')) {
    if (fields_.size() != kFields) {
      refuse_field_count(kFields, fields_.size());
    }
  }

  [[nodiscard]] int number(int field, int low, int high) const {
    return number_in(fields_[field], "field " + std::to_string(field), low, high);
  }

  /// As the client sees them, and as they are written.
  [[nodiscard]] Cells cells() const {
    const int colour = number(kColour, -1, 1);
    const int direction = number(kDirection, -1, 1);
    if (colour == 0 || direction == 0) {
      throw ParseError("bad_fibs_seat",
                       "the colour and the direction, fields 41 and 42, must be 1 or -1");
    }
    Cells cells{};
    for (int cell = 0; cell < kColumns; ++cell) {
      cells[direction < 0 ? cell : kBar - cell] =
          colour * number(kFirstCell + cell, -kMaxCheckers, kMaxCheckers);
    }
    return cells;
  }

  /// Servers differ on which end holds whose bar, and some fill in only the bar fields.
  void settle_bars(Cells& cells) const {
    const int mine = std::max({cells[0], cells[kBar], 0});
    const int theirs = -std::min({cells[0], cells[kBar], 0});
    cells[kBar] = mine > 0 ? mine : number(kMyBar, 0, kMaxCheckers);
    cells[0] = theirs > 0 ? -theirs : -number(kTheirBar, 0, kMaxCheckers);
  }

  [[nodiscard]] bool may_double(Field field) const { return number(field, 0, 1) != 0; }
  [[nodiscard]] bool just_doubled() const { return number(kJustDoubled, -1, 1) != 0; }

  /// As the client sees them.
  [[nodiscard]] Stakes stakes() const {
    Stakes stakes{
        .cube = number(kCube, 1, kLargestCube),
        .match_length = number(kLength, 0, kUnlimited) % kUnlimited,
        .score = {number(kMyScore, 0, kMostIdPoints), number(kTheirScore, 0, kMostIdPoints)}};
    if (may_double(kIMayDouble) != may_double(kTheyMayDouble) && stakes.cube > 1) {
      stakes.owner = may_double(kIMayDouble) ? Owner::kMine : Owner::kTheirs;
    }
    stakes.crawford = stakes.match_length > 1 && number(kCrawfordDone, 0, 99) == 0 &&
                      number(kRedoubles, 0, kUnlimited) == 0 && !just_doubled();
    return stated_stakes(stakes);
  }

 private:
  std::vector<std::string_view> fields_;
};

}  // namespace fibs
}  // namespace

Situation read_fibs_line(std::string_view line, bool counts_off) {
  using namespace fibs;
  const BoardLine fields(line);
  Cells cells = fields.cells();
  Rules rules = kBackgammonRules;
  if (counts_off) {
    int checkers = fields.number(kMyOff, 0, kMaxCheckers);
    for (const int count : cells) {
      checkers += std::max(count, 0);
    }
    rules.checkers = static_cast<int>(within(checkers, 1, kMaxCheckers, "checkers"));
  }
  fields.settle_bars(cells);

  const bool my_turn = fields.number(kTurn, -1, 1) != -fields.number(kColour, -1, 1);
  const int first_die = my_turn ? kMyDice : kTheirDice;
  const int first = fields.number(first_die, 0, kFaces);
  const std::optional<Dice> dice = dice_if_rolled(first, fields.number(first_die + 1, 0, kFaces));
  const Stakes stakes = fields.stakes();
  // Nobody may double while a double waits for its answer.
  const bool waiting = !fields.may_double(kIMayDouble) && !fields.may_double(kTheyMayDouble) &&
                       !dice && !stakes.crawford && stakes.match_length != 1;
  return {.position = position_of(sides_of(my_turn ? cells : turned(cells)), rules),
          .dice = dice,
          .stakes = my_turn ? stakes : stakes.swapped(),
          .doubled = fields.just_doubled() || waiting,
          .player = int{my_turn}};
}

std::optional<Situation> find_fibs_line(const IdText& id) {
  return id.lower.starts_with("board:") ? std::optional(read_fibs_line(id.text)) : std::nullopt;
}

}  // namespace nardy
