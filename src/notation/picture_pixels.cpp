#include "notation/picture_layout.hpp"
#include "support/error.hpp"

namespace nardy {
namespace picture {
namespace {

class Canvas {
 public:
  explicit Canvas(std::uint8_t* image) : image_(image) {}

  void box(Colour colour, Vector centre, Vector size) { fill(colour, centre, size, false); }
  void disc(Colour colour, Vector centre, double size) { fill(colour, centre, {size, size}, true); }

  void checkers(Seat seat, const Side& side) {
    for (Point point = kBar; point > kOff; --point) {
      const int count = side.count[point];
      const Vector first = seat.place(point, 1);
      const Vector gap = (seat.place(point, count) - first) / std::max(count - 1, 1);
      for (int index = 0; index < count; ++index) {
        disc(seat.paint().rim, first + (gap * index), kChecker);
        disc(seat.paint().face, first + (gap * index), kChecker - 3);
      }
    }
    for (int height = 1; height <= side.off(); ++height) {
      box(seat.paint().face, seat.place(kOff, height), {24, 6});
    }
  }

 private:
  void fill(Colour colour, Vector centre, Vector size, bool is_round) {
    const Vector low = centre - (size / 2);
    const Vector high = centre + (size / 2);
    const int left = std::max(rounded(low.x), 0);
    const int right = std::min(rounded(high.x), kPictureWidth);
    const int bottom = std::min(rounded(high.y), kPictureHeight);
    for (int y = std::max(rounded(low.y), 0); y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        if (!is_round || Vector{x - centre.x, y - centre.y}.length() <= size.x / 2) {
          std::uint8_t* const pixel = image_ + (3 * ((y * kPictureWidth) + x));
          pixel[0] = static_cast<std::uint8_t>(colour >> 16);
          pixel[1] = static_cast<std::uint8_t>(colour >> 8);
          pixel[2] = static_cast<std::uint8_t>(colour);
        }
      }
    }
  }

  std::uint8_t* image_;
};

}  // namespace
}  // namespace picture

void paint_pixels(const Position& position, std::span<const int> dice, std::uint8_t* image) {
  using namespace picture;
  constexpr double kHalfDepth = kMiddle.y - kMargin;
  const Seat mover{.variant = position.rules.variant, .is_near = true};
  Canvas canvas(image);
  canvas.box(kFrame, kMiddle, kMiddle * 2);
  for (const Point point : Each(kTrack)) {
    const Vector base = mover.base(point);
    canvas.box(kField, base + inward(base, kHalfDepth / 2), {kColumn, kHalfDepth});
    canvas.box(kPoints[point % 2], base + inward(base, kPointLength / 2.0), {8, kPointLength});
  }
  canvas.checkers(mover, position.board.mine);
  canvas.checkers({.variant = mover.variant, .is_near = false}, position.board.theirs);
  Vector centre = kMiddle + Vector{50, 0};
  for (const int face : dice) {
    within(face, 1, kFaces, "a die");
    canvas.box(mover.paint().face, centre, {kDie, kDie});
    for (const Vector pip : pips_of(face, centre)) {
      canvas.disc(mover.paint().ink, pip, 6);
    }
    centre.x += 32;
  }
}

}  // namespace nardy
