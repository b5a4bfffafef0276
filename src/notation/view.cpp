#include "notation/view.hpp"

#include "notation/plays.hpp"
#include "notation/position_id.hpp"
#include "notation/position_text.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

std::array<int, 2> pair_in(const Json& pair, int highest, const char* field) {
  const auto items = pair.items();
  if (items.size() != 2) {
    throw InvalidArgument(
        "wrong_type", "{field} must be {expected}, not {value}",
        {{"field", field}, {"expected", "two integers"}, {"value", pair.shown()}});
  }
  return {static_cast<int>(items[0].integer(0, highest, field)),
          static_cast<int>(items[1].integer(0, highest, field))};
}

}  // namespace

Numbering view_numbers(const Rules& rules, int seat) {
  return seat == kWhiteSeat ? Numbering() : Numbering::of_opponent(rules.variant);
}

Numbering name_numbers(const Rules& rules, int seat) {
  return rules.variant == Variant::kLongNardy ? view_numbers(rules, seat) : Numbering();
}

Json view_json(const Position& position, int on_roll) {
  const Variant variant = position.rules.variant;
  const auto [white, black] = on_roll == kWhiteSeat ? position.board : position.board.swapped();
  Json::Array points;
  points.reserve(kHead);
  for (Point point = 1; point <= kHead; ++point) {
    points.emplace_back(white.count[point] - black.count[facing(variant, point)]);
  }
  return Json::object(
      {{"points", std::move(points)},
       {"bar", Json::array({white.count[kBar], black.count[kBar]})},
       {"off", Json::array({white.off(), black.off()})},
       {"pips", Json::array({white.pips, black.pips})},
       {"on_roll", on_roll},
       {"tracks", Json::array({Json::array({kHead, 1}),
                               Json::array({facing(variant, kHead), facing(variant, 1)})})},
       {"has_head", variant == Variant::kLongNardy},
       {"has_bar", has_hits(variant)}});
}

Json steps_json(std::span<const Hop> steps, Numbering numbering) {
  Json::Array pairs;
  pairs.reserve(steps.size());
  for (const Hop step : steps) {
    pairs.push_back(Json::array({numbering(step.from), numbering(step.to)}));
  }
  return pairs;
}

Json steps_json(Play play, Numbering numbering) { return steps_json(steps_of(play), numbering); }

std::vector<Hop> steps_from_json(const Json& steps, Numbering numbering) {
  constexpr int kMostSteps = 100;
  within(std::ssize(steps.items()), 0, kMostSteps, "the number of steps");
  std::vector<Hop> hops;
  for (const Json& step : steps.items()) {
    const auto [from, to] = pair_in(step, kBar, "steps");
    hops.push_back({.from = numbering(from), .to = numbering(to)});
  }
  return hops;
}

Json seen_json(const Position& position, Play play, int seat) {
  return Json::object(
      {{"name", renumbered(play_text(position, play), name_numbers(position.rules, seat))},
       {"steps", steps_json(play, view_numbers(position.rules, seat))}});
}

Position position_from_view(const Json& view, int on_roll, const Rules& rules) {
  constexpr int kMostShown = 999;  // So that a pile is refused as too many checkers.
  const auto points = view["points"].items();
  if (points.size() != kHead) {
    throw InvalidPosition("point_count", "a board has 24 points, not {count}",
                          {{"count", points.size()}});
  }
  Sides sides;
  Stacks& white = sides[on_roll];
  Stacks& black = sides[1 - on_roll];
  for (Point point = 1; point <= kHead; ++point) {
    const auto count =
        static_cast<int>(points[point - 1].integer(-kMostShown, kMostShown, "a count"));
    (count > 0 ? white.count[point] : black.count[facing(rules.variant, point)]) = std::abs(count);
  }
  for (const auto& [field, point] : {std::pair("bar", kBar), std::pair("off", kOff)}) {
    if (!view[field].is_null()) {
      const std::array<int, 2> counts = pair_in(view[field], kMostShown, field);
      white.count[point] = counts[kWhiteSeat];
      black.count[point] = counts[kBlackSeat];
    }
  }
  white.says_off = black.says_off = !view["off"].is_null();
  const Position position = position_of(sides, rules);
  refuse_miscount(position, {white.says_off, black.says_off});
  return position;
}

}  // namespace nardy
