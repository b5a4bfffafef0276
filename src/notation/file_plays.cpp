#include "notation/file_plays.hpp"

#include <algorithm>

#include "notation/id_fields.hpp"
#include "notation/plays.hpp"
#include "notation/text.hpp"

namespace nardy {
namespace {

constexpr std::size_t kSnowieFields = 40;
constexpr std::size_t kSnowieFirstCell = 12;

/// The likeliest first.
constexpr FileNumbering kFileNumberings[]{{},
                                          {.rising = true},
                                          {.shifted = true},
                                          {.rising = true, .shifted = true},
                                          {.rising = true, .from_zero = true},
                                          {.rising = true, .shifted = true, .from_zero = true}};

/// A point for each checker that `side` has there beyond those of `other`, in falling order.
std::vector<Point> extra_checkers(const Side& side, const Side& other) {
  std::vector<Point> points;
  for (Point point = kBar; point > kOff; --point) {
    points.insert(points.end(), std::max(side.count[point] - other.count[point], 0), point);
  }
  return points;
}

std::optional<Board> valid_board(const Sides& sides, const Rules& rules) {
  try {
    return position_of(sides, rules).board;
  } catch (const InvalidPosition&) {
    return std::nullopt;
  }
}

/// Steps, whatever the dice, that lead to a board which the next player sees as `after`.
std::optional<std::string> steps_between(const Board& before, const Board& after) {
  const std::vector<Point> hits = extra_checkers(before.theirs, after.mine);
  const std::vector<Point> sources = extra_checkers(before.mine, after.theirs);
  std::vector<Point> targets = extra_checkers(after.theirs, before.mine);
  if (extra_checkers(after.mine, before.theirs) != std::vector<Point>(hits.size(), kBar) ||
      targets.size() > sources.size() || (sources.empty() && !hits.empty())) {
    return std::nullopt;
  }
  targets.resize(sources.size(), kOff);
  std::vector<std::string> stops(sources.size());  // Where each checker hits on its way.
  for (const Point hit : hits) {
    if (const Point point = kBar - hit; std::ranges::count(targets, point) == 0) {
      std::size_t passing = 0;
      while (passing < stops.size() && (sources[passing] <= point || point <= targets[passing])) {
        ++passing;
      }
      stops[passing < stops.size() ? passing : 0] += std::to_string(point) + "/";
    }
  }
  std::string text;
  for (std::size_t index = 0; index < stops.size(); ++index) {
    text += filled(index == 0 ? "{from}/{stops}{to}" : " {from}/{stops}{to}",
                   {{"from", sources[index]}, {"stops", stops[index]}, {"to", targets[index]}});
  }
  return text;
}

}  // namespace

FileNumbering FileNumbering::of_play(std::string_view play, const Position& position, Dice dice) {
  const Variant variant = position.rules.variant;
  // Where the sides run opposite ways, the other's numbers are simply one's own, rising.
  const std::size_t count = facing(variant, 1) == kHead ? 2 : std::size(kFileNumberings);
  std::optional<FileNumbering> plausible;
  for (const FileNumbering numbering : std::span(kFileNumberings, count)) {
    const std::string own = numbering.to_own(play, variant);
    try {
      const Verdict verdict = judge_text(position, dice, own);
      if (!verdict.error) {
        return numbering;
      }
      if (!plausible && verdict.reason != Reason::kNoChecker &&
          std::ranges::all_of(read_hops(own), [](Hop hop) { return hop.from > hop.to; })) {
        plausible = numbering;
      }
    } catch (const ParseError&) {
      continue;
    }
  }
  return plausible.value_or(FileNumbering());
}

std::string FileNumbering::to_own(std::string_view play, Variant variant) const {
  const bool has_bar = has_hits(variant);
  if (!rising && !shifted && (has_bar || play.find("25") == play.npos)) {
    return std::string(play);
  }
  std::string text;
  for (Scanner scanner(play); !scanner.done();) {
    const std::string_view digits = scanner.take_run(kDigits);
    const std::optional<int> number = number_of(digits, 2);
    const bool is_repeat = text.ends_with('(') || scanner.rest().starts_with(')');
    const Point point = number.value_or(0) + (from_zero ? 1 : 0);
    if (digits.empty()) {
      text += scanner.take_run(scanner.rest().substr(0, 1), 1);
    } else if (!number || is_repeat || point > kBar) {
      text += digits;
    } else if (!has_bar && (point == kOff || point == kBar)) {
      text += "off";
    } else {
      const Point falling = rising ? kBar - point : point;
      text += std::to_string(shifted ? facing(variant, falling) : falling);
    }
  }
  return text;
}

std::optional<std::string> play_to(const Sides& after, const Position& before, Dice dice) {
  const std::optional<Board> board = valid_board(after, before.rules);
  if (!board) {
    return std::nullopt;
  }
  if (const std::optional<Play> play = play_leading_to(before, dice, *board)) {
    return play_text(before, *play);
  }
  return steps_between(before.board, *board);
}

std::optional<std::string> snowie_board(std::string_view play) {
  if (lowered(play.substr(0, 8)) != "illegal ") {
    return std::nullopt;
  }
  const std::string plain = with_plain_spaces(play.substr(8));
  Scanner scanner(plain);
  const std::string noun = lowered(plain.substr(0, 4));
  scanner.take(plain.substr(0, 4));
  scanner.take(" ");
  if ((noun != "play" && noun != "move") || !scanner.take("(") || scanner.done() ||
      scanner.rest().find_first_of("()") != scanner.rest().size() - 1 || !plain.ends_with(')')) {
    return std::nullopt;
  }
  return std::string(trimmed(scanner.rest(), ")"));
}

bool snowie_shows(std::string_view fields, const Board& board) {
  const std::vector<std::string_view> all = fields_of(fields, ';');
  const Cells cells = cells_of(board);
  return all.size() >= kSnowieFirstCell + kColumns &&
         std::equal(cells.begin(), cells.end(), all.begin() + kSnowieFirstCell,
                    [](int count, std::string_view text) { return std::to_string(count) == text; });
}

std::optional<std::string> play_to_snowie(std::string_view fields, const Position& before) {
  const std::vector<std::string_view> all = fields_of(fields, ';');
  if (all.size() < kSnowieFields) {
    throw ParseError("snowie_field_count", "the position of an illegal play needs {needed} fields",
                     {{"needed", kSnowieFields}});
  }
  Cells cells{};
  for (int cell = 0; cell < kColumns; ++cell) {
    cells[cell] =
        number_in(all[kSnowieFirstCell + cell], "a checker count", -kMaxCheckers, kMaxCheckers);
  }
  cells[0] = -std::abs(cells[0]);
  cells[kBar] = std::abs(cells[kBar]);
  // Writers disagree on whose view it is. The opponent's checkers tell, as they only get hit.
  std::optional<std::string> shortest;
  for (const Cells& view : {cells, turned(cells)}) {
    const std::optional<Board> after = valid_board(sides_of(view), before.rules);
    const auto steps = after ? steps_between(before.board, *after) : std::nullopt;
    if (steps && (!shortest || steps->size() < shortest->size())) {
      shortest = steps;
    }
  }
  return shortest;
}

}  // namespace nardy
