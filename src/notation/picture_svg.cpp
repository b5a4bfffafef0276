// A page may show hundreds of boards, so like shapes share one path, and nothing has an id or a
// style sheet that could clash with a neighbour's.
#include "notation/picture_layout.hpp"
#include "notation/plays.hpp"
#include "notation/position_text.hpp"

namespace nardy {
namespace picture {
namespace {

constexpr Colour kTray = 0x7d5a3e;
constexpr Colour kLabel = 0xf1e2c6;
constexpr Vector kToBaseline{0, 4};  ///< From the middle of a number.

std::string hex(Colour colour) {
  std::string text = "#";
  for (int shift = 20; shift >= 0; shift -= 4) {
    text += "0123456789abcdef"[(colour >> shift) & 0xFU];
  }
  return text;
}

std::string xy(Vector at) {
  return std::to_string(rounded(at.x)) + " " + std::to_string(rounded(at.y));
}

/// A stroke of no length with round caps is a disc.
std::string disc(Vector centre) { return "M" + xy(centre) + "h0"; }

std::string box(Vector corner, int width, int height) {
  return filled("M{corner}h{width}v{height}h-{width}z",
                {{"corner", xy(corner)}, {"width", width}, {"height", height}});
}

std::string shapes(const std::string& path, Colour colour) {
  return filled(R"(<path d="{path}" fill="{colour}"/>)", {{"path", path}, {"colour", hex(colour)}});
}

std::string strokes(const std::string& path, std::string_view colour, std::string_view width) {
  return filled(R"(<path d="{path}" stroke="{colour}" stroke-width="{width}"/>)",
                {{"path", path}, {"colour", colour}, {"width", width}});
}

std::string label(Vector centre, int number, std::string_view attributes = "") {
  const Vector at = centre + kToBaseline;
  return filled(
      R"(<text x="{x}" y="{y}"{attributes}>{number}</text>)",
      {{"x", rounded(at.x)}, {"y", rounded(at.y)}, {"attributes", attributes}, {"number", number}});
}

std::string board_svg(Seat mover, Seat opponent) {
  std::string svg =
      filled(R"(<rect width="{width}" height="{height}" rx="8" fill="{colour}"/>)",
             {{"width", kPictureWidth}, {"height", kPictureHeight}, {"colour", hex(kFrame)}});
  const auto half = [](double left) {
    return box({left, kMargin}, 6 * kColumn, kPictureHeight - (2 * kMargin));
  };
  const auto tray = [](Vector end) {
    const Vector depth = inward(end, (kMaxCheckers * kSlab) + 4);
    return box(end - Vector{kColumn / 2.0, 0}, kColumn, rounded(depth.y));
  };
  svg += shapes(half(kSide) + half(kSide + (7 * kColumn)), kField);
  svg += shapes(tray(mover.tray()) + tray(opponent.tray()), kTray);
  for (const Point first : {1, 2}) {
    constexpr Vector kToCorner{-13, 0};
    std::string triangles;
    for (Point point = first; point < kBar; point += 2) {
      const Vector at = (mover.is_near ? mover : opponent).base(point);
      triangles += filled(
          "M{corner}h26l{tip}z",
          {{"corner", xy(at + kToCorner)}, {"tip", xy(inward(at, kPointLength) + kToCorner)}});
    }
    svg += shapes(triangles, kPoints[first - 1]);
  }
  svg += R"(<g font-size="10" fill=")" + hex(kLabel) + R"(">)";
  for (const Point point : Each(kTrack)) {
    svg += label(mover.base(point) - inward(mover.base(point), kMargin / 2.0), point);
  }
  return svg + "</g>";
}

std::string checkers_svg(Seat seat, const Side& side) {
  const Paint& paint = seat.paint();
  std::string discs;
  std::string counts;
  for (Point point = kBar; point > kOff; --point) {
    const int count = side.count[point];
    for (int height = 1; height <= std::min(count, kTallest); ++height) {
      discs += disc(seat.place(point, height));
    }
    counts += count > kTallest ? label(seat.place(point, count), count) : "";
  }
  std::string svg;
  if (!discs.empty()) {
    svg += strokes(discs, hex(paint.rim), std::to_string(kChecker));
    svg += strokes(discs, hex(paint.face), std::to_string(kChecker - 2));
    svg += strokes(discs, hex(paint.ring), "16");
  }
  if (side.off() > 0) {
    std::string slabs;
    for (int height = 1; height <= side.off(); ++height) {
      slabs += "M" + xy(seat.place(kOff, height) - Vector{9, 0}) + "h18";
    }
    svg += strokes(slabs, hex(paint.face), "6.5");
    counts += label(seat.place(kOff, kMaxCheckers + 2), side.off(), " fill=\"" + hex(kLabel) + '"');
  }
  return svg + filled(R"(<g font-size="12" font-weight="bold" fill="{ink}">{counts}</g>)",
                      {{"ink", hex(paint.ink)}, {"counts", counts}});
}

std::string dice_svg(const Paint& paint, Dice dice) {
  std::string svg;
  std::string pips;
  Vector centre = kMiddle + Vector{(3.5 * kColumn) - 17, 0};
  for (const int face : {dice.high, dice.low}) {
    svg += filled(R"(<rect x="{x}" y="{y}" width="{size}" height="{size}" rx="5" )"
                  R"(fill="{face}" stroke="{rim}"/>)",
                  {{"x", rounded(centre.x) - (kDie / 2)},
                   {"y", rounded(centre.y) - (kDie / 2)},
                   {"size", kDie},
                   {"face", hex(paint.face)},
                   {"rim", hex(paint.rim)}});
    for (const Vector pip : pips_of(face, centre)) {
      pips += disc(pip);
    }
    centre.x += 34;
  }
  return svg + strokes(pips, hex(paint.ink), "5");
}

/// It bows towards the middle of the board, clear of the stacks in between.
std::string arrow(Vector start, Vector end) {
  const Vector halfway = (start + end) / 2;
  const Vector bow = (end - start).across() * 0.22;
  const auto off_middle = [](Vector at) { return std::abs(at.y - kMiddle.y); };
  const Vector bend =
      off_middle(halfway - bow) < off_middle(halfway + bow) ? halfway - bow : halfway + bow;
  const auto towards_bend = [&](Vector from) {
    return (bend - from) * 10 / (bend - from).length();
  };
  const Vector back = towards_bend(end);
  return filled("M{start}Q{bend} {end}M{barb}L{end} {other_barb}",
                {{"start", xy(start + towards_bend(start))},  // Clear of the stack's count.
                 {"bend", xy(bend)},
                 {"end", xy(end)},
                 {"barb", xy(end + ((back * 0.9) + (back.across() * 0.5)))},
                 {"other_barb", xy(end + ((back * 0.9) - (back.across() * 0.5)))}});
}

std::string arrows_svg(Seat seat, Counts heights, Play play) {
  std::string curves;
  for (const Hop step : steps_of(play)) {
    const Vector start = seat.place(step.from, heights[step.from]--);
    curves += arrow(start, seat.place(step.to, ++heights[step.to]));
  }
  if (curves.empty()) {
    return "";
  }
  return R"(<g fill="none" stroke-linejoin="round">)" + strokes(curves, "#fff", "6") +
         strokes(curves, "#0b7fd6", "3.5") + "</g>";
}

}  // namespace
}  // namespace picture

std::string svg_text(const Position& position, const SvgOptions& options) {
  using namespace picture;
  const Seat mover{.variant = position.rules.variant, .is_near = !options.flipped};
  const Seat opponent{.variant = position.rules.variant, .is_near = options.flipped};
  const Board& board = position.board;
  std::string svg = filled(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {extent}" width="{width}" )"
      R"(height="{height}" role="img" font-family="sans-serif" text-anchor="middle" )"
      R"(stroke-linecap="round"><title>{position}{play}</title>)",
      {{"extent", xy(kMiddle * 2)},
       {"width", options.width},
       {"height", rounded(static_cast<double>(options.width) * kPictureHeight / kPictureWidth)},
       {"position", position_text(position)},
       {"play", options.play ? "; " + play_text(position, *options.play) : ""}});
  svg += board_svg(mover, opponent);
  svg += checkers_svg(mover, board.mine);
  svg += checkers_svg(opponent, board.theirs);
  svg += options.dice ? dice_svg(mover.paint(), *options.dice) : "";
  svg += arrows_svg(mover, board.mine.count, options.play.value_or(Play::none()));
  return svg + "</svg>";
}

}  // namespace nardy
