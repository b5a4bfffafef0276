// OpenGammon's ID: a character for each checker, on a board numbered from white's start.
#include "notation/id_fields.hpp"
#include "notation/text.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {
namespace ogid {

constexpr std::string_view kPlaces = "0123456789abcdefghijklmnop";

enum Field : std::uint8_t {
  kWhite,
  kBlack,
  kCube,
  kDice,
  kActed,
  kState,
  kWhiteScore,
  kBlackScore,
  kLength,
  kMove,
  kCheckers,
  kFields
};

/// Whether the text begins with two sides and a cube.
bool begins_as_ogid(std::string_view text) {
  Scanner scanner(text);
  const auto take_side = [&] {
    scanner.take_run(kPlaces, kMaxCheckers);
    return scanner.take(":");
  };
  const bool has_white = take_side();
  return has_white && take_side() && scanner.take_one_of("NWBD?") && scanner.take_number(2) &&
         scanner.take_one_of("NOTP");
}

int number_or(int usual, std::string_view text, const char* field, int low, int high) {
  return text.empty() ? usual : number_in(text, field, low, high);
}

/// As white sees them.
Stakes read_stakes(const std::vector<std::string_view>& fields, bool doubled) {
  // The length may be followed by C in the Crawford game, L after it, and G with a count of games.
  Scanner terms(fields[kLength]);
  const int length = terms.take_number(5).value_or(0);
  const bool crawford = terms.take_run("CL", 1) == "C";
  if ((terms.take("G") && !terms.take_number(5)) || !terms.done()) {
    throw ParseError("bad_match_length", "cannot read the match length {text}",
                     {{"text", quoted_text(fields[kLength], 20)}});
  }
  const std::string_view cube = fields[kCube];
  const std::string_view exponent = cube.substr(1, cube.size() - 2);
  Stakes stakes{.cube = 1 << number_in(exponent, "the cube's exponent", 0, kLargestCubeExponent),
                .match_length = length,
                .score = {number_or(0, fields[kWhiteScore], "a score", 0, kMostIdPoints),
                          number_or(0, fields[kBlackScore], "a score", 0, kMostIdPoints)},
                .crawford = crawford};
  if (cube[0] == 'W' || cube[0] == 'B') {
    stakes.owner = cube[0] == 'W' ? Owner::kMine : Owner::kTheirs;
  } else if (cube[0] == 'D' && !crawford && !doubled) {  // A dead cube stays as it is.
    stakes.cube_limit = stakes.cube;
  }
  return stated_stakes(stakes);
}

Situation read_ogid(std::string_view id) {
  std::vector<std::string_view> fields = fields_of(id, ':');
  const bool is_opening = fields.size() <= kState || fields[kState] == "IW";
  fields.resize(kFields);
  const std::optional<Dice> dice = dice_in(fields[kDice]);
  if (!dice && !fields[kDice].empty() && fields[kDice] != "00") {
    refuse_field("the dice", "two digits from 1 to 6", fields[kDice]);
  }
  if (fields[kActed].size() > 1 || !consists_of(fields[kActed], "WB")) {
    refuse_field("the colour", "W or B", fields[kActed]);
  }
  const bool doubled = fields[kCube].ends_with('O');
  // The ID names the side that acted last. A doubler is still on roll, and so is white at the
  // start.
  const bool is_white = (fields[kActed] == "W") == doubled || (is_opening && !dice && !doubled);
  const Stakes stakes = read_stakes(fields, doubled);

  Sides sides;
  for (const char place : fields[kWhite]) {
    ++sides[is_white ? 0 : 1].count[kBar - kPlaces.find(place)];
  }
  for (const char place : fields[kBlack]) {
    ++sides[is_white ? 1 : 0].count[kPlaces.find(place)];
  }
  Rules rules = kBackgammonRules;
  rules.checkers =
      number_or(kMaxCheckers, fields[kCheckers], "the number of checkers", 1, kMaxCheckers);
  return {.position = position_of(sides, rules),
          .dice = dice,
          .stakes = is_white ? stakes : stakes.swapped(),
          .doubled = doubled,
          .player = int{is_white}};
}

}  // namespace ogid
}  // namespace

std::optional<Situation> find_ogid(const IdText& id) {
  std::size_t at = 0;
  std::optional<std::string_view> rest = id.text;
  while (rest && !ogid::begins_as_ogid(*rest)) {
    rest = id.after_label("ogid", at);
  }
  return rest ? std::optional(ogid::read_ogid(Scanner(*rest).take_word())) : std::nullopt;
}

}  // namespace nardy
