#include "notation/plays.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "notation/text.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

constexpr std::size_t kLongestPlay = 1000;
constexpr std::string_view kNoMove = "no move";

bool says_no_move(std::string_view text) {
  constexpr std::array<std::string_view, 7> kSpellings{
      "", "-", kNoMove, "no play", "cannot move", "can't move", "pass"};
  if (text.find_first_of("/0123456789") != text.npos) {
    return false;
  }
  std::string words;
  for (const std::string_view word : words_of(text)) {
    words.append(words.empty() ? "" : " ").append(word);
  }
  return std::ranges::find(kSpellings, words) != kSpellings.end();
}

class PlayReader {
 public:
  explicit PlayReader(std::string_view text)
      : text_(text), plain_(lowered(with_plain_spaces(text))), scanner_(plain_) {}

  std::vector<Hop> read() {
    std::vector<Hop> hops;
    if (says_no_move(plain_)) {
      return hops;
    }
    scanner_.take_run(kGaps);
    while (hops.empty() || !scanner_.done()) {
      read_route(hops);
      scanner_.take_run(kGaps);
    }
    return hops;
  }

 private:
  static constexpr std::string_view kGaps = " ,;";

  /// One checker's way, such as `24/18*/13(2)`.
  void read_route(std::vector<Hop>& hops) {
    const std::optional<Point> start = take_point(scanner_);
    if (!start) {
      fail(scanner_, "expected_step", "expected a step such as 24/18, bar/22, 6/off or 8/5(2)");
    }
    const std::size_t first = hops.size();
    while (const std::optional<Point> to = take_landing()) {
      const Point from = hops.size() == first ? *start : hops.back().to;
      hops.push_back({.from = from, .to = *to, .marked = take_marks()});
    }
    if (hops.size() == first) {
      fail(scanner_, "expected_landing", "expected / and the point where the checker lands");
    }
    if (const int times = take_repeat(); times > 0) {
      hops.back().marked |= take_marks();
      const std::size_t length = hops.size() - first;
      for (std::size_t i = 0; i < (times - 1) * length; ++i) {
        hops.push_back(hops[first + i]);
      }
    }
  }

  std::optional<Point> take_point(Scanner& scanner) const {
    Scanner ahead = scanner;
    const std::string_view name = ahead.take_run("0123456789abcdefghijklmnopqrstuvwxyz");
    std::optional<Point> point = number_of(name, 2);
    if (name == "bar" || name == "b") {
      point = kBar;
    } else if (name == "off" || name == "o") {
      point = kOff;
    } else if (point && *point > kBar) {
      fail(scanner, "no_such_point", "there is no point {point}", {{"point", *point}});
    }
    if (point) {
      scanner = ahead;
    }
    return point;
  }

  std::optional<Point> take_landing() {
    constexpr std::string_view kEnDash = "\xE2\x80\x93";
    constexpr std::string_view kEmDash = "\xE2\x80\x94";
    Scanner ahead = scanner_;
    ahead.skip_spaces();
    if (!ahead.take_one_of("/-") && !ahead.take(kEnDash) && !ahead.take(kEmDash)) {
      return std::nullopt;
    }
    ahead.skip_spaces();
    const std::optional<Point> point = take_point(ahead);
    if (point) {
      scanner_ = ahead;
    }
    return point;
  }

  bool take_marks() { return !scanner_.take_run("*").empty(); }

  /// The number in `(2)`, or 0.
  int take_repeat() {
    Scanner ahead = scanner_;
    ahead.skip_spaces();
    if (!ahead.take("(")) {
      return 0;
    }
    ahead.skip_spaces();
    const int times = ahead.take_number(1).value_or(0);
    ahead.skip_spaces();
    if (times < 1 || times > 4 || !ahead.take(")")) {
      return 0;
    }
    scanner_ = ahead;
    return times;
  }

  [[noreturn]] void fail(const Scanner& at, const char* code, std::string_view problem,
                         Details details = {}) const {
    const std::size_t column = 1 + length_of(plain_) - length_of(at.rest());
    ParseError error(code, problem, details);
    error.locate("cannot read the play {text} at column {column}: ",
                 {{"text", quoted_text(text_)}, {"column", column}});
    throw ParseError(error);
  }

  std::string_view text_;
  std::string plain_;
  Scanner scanner_;
};

/// The points that one checker visits. A string holds so few without allocating.
using Route = std::string;

/// Sorts the few items of a play from the highest key down, and keeps equal ones in order.
template <typename Item, typename Key>
void sort_falling(std::vector<Item>& items, const Key& key) {
  for (std::size_t next = 1; next < items.size(); ++next) {
    for (std::size_t at = next; at > 0 && key(items[at - 1]) < key(items[at]); --at) {
      std::swap(items[at - 1], items[at]);
    }
  }
}

/// Joins hops into the routes of as few checkers as can be, the rearmost checker first.
std::vector<Route> routes_of(std::vector<Hop> hops) {
  sort_falling(hops, [](Hop hop) { return (hop.from * kColumns) + hop.to; });
  std::vector<Route> routes;
  routes.reserve(hops.size());
  for (const Hop hop : hops) {
    const auto arrived =
        std::ranges::find_if(routes, [&](const Route& route) { return route.back() == hop.from; });
    if (arrived == routes.end()) {
      routes.emplace_back(1, static_cast<char>(hop.from));
    } else {
      std::rotate(arrived, arrived + 1, routes.end());
    }
    routes.back() += static_cast<char>(hop.to);
  }
  sort_falling(routes, [](const Route& route) { return (route[0] * kColumns) + route.back(); });
  return routes;
}

std::string spell_routes(const std::vector<Route>& routes, PointSet unshown_hits) {
  PointSet ends = 0;
  for (const Route& route : routes) {
    ends |= only(route.back());
  }
  std::string text;
  for (auto route = routes.begin(); route != routes.end(); ++route) {
    if (std::find(routes.begin(), route, *route) != route) {
      continue;
    }
    text.append(text.empty() ? "" : " ").append(point_name(route->front()));
    for (const unsigned char point : std::string_view(*route).substr(1)) {
      if (point == static_cast<unsigned char>(route->back()) ||
          contains(unshown_hits & ~ends, point)) {
        text.append("/").append(point_name(point)).append(contains(unshown_hits, point) ? "*" : "");
        unshown_hits &= ~only(point);
      }
    }
    if (const auto times = std::count(route, routes.end(), *route); times > 1) {
      text.append("(").append(std::to_string(times)).append(")");
    }
  }
  return routes.empty() ? std::string(kNoMove) : text;
}

/// Orders plays by their steps: by the rearmost start, then by the longest way.
std::uint64_t listing_key(Play play) {
  std::array<std::uint16_t, 4> steps{};
  int count = 0;
  play.for_each_step([&](Step step) {
    steps[count] = static_cast<std::uint16_t>(((kColumns - step.from) << 8) | step.to());
    for (int at = count++; at > 0 && steps[at - 1] > steps[at]; --at) {
      std::swap(steps[at - 1], steps[at]);
    }
  });
  std::uint64_t key = 0;
  for (const std::uint16_t step : steps) {
    key = (key << 16) | step;
  }
  return key;
}

}  // namespace

std::vector<Hop> read_hops(std::string_view text) {
  check_length(text, kLongestPlay, "play");
  return PlayReader(text).read();
}

Verdict judge_text(const Position& position, Dice dice, std::string_view text, Numbering names) {
  const std::vector<Hop> written = read_hops(text);
  Verdict verdict = judge(position.rules, position.board, dice, renumbered(written, names), names);
  if (!names.is_own() &&
      (verdict.reason == Reason::kNoChecker || verdict.reason == Reason::kWrongDistance)) {
    if (Verdict own = judge(position.rules, position.board, dice, written); !own.error) {
      verdict = std::move(own);
    }
  }
  if (verdict.rival) {
    throw ParseError("ambiguous_play", "{text} is ambiguous: write {first} or {second}",
                     {{"text", quoted_text(text)},
                      {"first", renumbered(play_text(position, verdict.play), names)},
                      {"second", renumbered(play_text(position, *verdict.rival), names)}});
  }
  return verdict;
}

Play read_play(const Position& position, Dice dice, std::string_view text, Numbering names) {
  return judge_text(position, dice, text, names).legal_play();
}

std::vector<Hop> steps_of(Play play) {
  std::vector<Hop> steps;
  steps.reserve(play.size());
  play.for_each_step([&](Step step) { steps.push_back({.from = step.from, .to = step.to()}); });
  return steps;
}

std::string play_text(const Position& position, Play play) {
  return spell_routes(routes_of(steps_of(play)), position.hits(play));
}

std::string hops_text(std::span<const Hop> hops, PointSet hits) {
  return spell_routes(routes_of({hops.begin(), hops.end()}), hits);
}

std::string renumbered(std::string_view play, Numbering numbering) {
  if (numbering.is_own()) {
    return std::string(play);
  }
  std::string text;
  for (Scanner scanner(play); !scanner.done();) {
    const std::optional<Point> point = text.ends_with('(') ? std::nullopt : scanner.take_number(2);
    if (point) {
      text += std::to_string(numbering(*point));
    } else if (const std::string_view times = scanner.take_run(kDigits); !times.empty()) {
      text += times;
    } else {
      text += scanner.take_run(scanner.rest().substr(0, 1));
    }
  }
  return text;
}

std::vector<Play> listed_plays(const Position& position, Dice dice) {
  std::vector<Play> plays = position.legal_plays(dice);
  std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
  keyed.reserve(plays.size());
  for (const Play play : plays) {
    keyed.emplace_back(listing_key(play), play.bits());
  }
  std::sort(keyed.begin(), keyed.end());
  std::ranges::transform(keyed, plays.begin(), [](auto each) { return Play(each.second); });
  return plays;
}

std::string roll_text(Dice dice) { return std::to_string((10 * dice.high) + dice.low); }

std::array<int, 2> read_dice(std::string_view text) {
  const std::string plain = with_plain_spaces(text);
  Scanner scanner(trimmed(plain));
  const std::string_view first = scanner.take_run("123456", 1);
  scanner.skip_spaces();
  scanner.take_one_of("-,:");
  scanner.skip_spaces();
  const std::string_view second = scanner.take_run("123456", 1);
  if (first.empty() || second.empty() || !scanner.done()) {
    throw ParseError("unreadable_dice",
                     "cannot read the dice {text}: write two of 1 to 6, as 65, 6-5 or 6,5",
                     {{"text", quoted_text(text, 40)}});
  }
  return {first[0] - '0', second[0] - '0'};
}

}  // namespace nardy
