// The colours of a picture of a board, and where its parts lie.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "notation/picture.hpp"

namespace nardy::picture {

using Colour = std::uint32_t;  ///< 0xRRGGBB.

struct Paint {
  Colour rim;
  Colour face;
  Colour ring;
  Colour ink;
};

inline constexpr Paint kLight{.rim = 0x7d6b52, .face = 0xfffaf0, .ring = 0xe6d9c0, .ink = 0x33281e};
inline constexpr Paint kDark{.rim = 0x0e0c0b, .face = 0x38322f, .ring = 0x57504b, .ink = 0xfffaf0};
inline constexpr Colour kFrame = 0x5a3a25;
inline constexpr Colour kField = 0xecd9b4;
inline constexpr std::array<Colour, 2> kPoints{0xb5683f, 0xcdb080};

inline constexpr int kColumn = 28;  ///< The width of a point, and of the bar.
inline constexpr int kPointLength = 124;
inline constexpr int kChecker = 26;
inline constexpr int kDie = 26;
inline constexpr int kTallest = 5;  ///< A stack is drawn no higher.
inline constexpr int kSlab = 8;     ///< A checker on edge in the tray.
inline constexpr int kSide = (kPictureWidth - (13 * kColumn)) / 2;
inline constexpr int kMargin = 18;

/// A place on the picture, or the way from one to another. `y` grows downwards.
struct Vector {
  double x = 0;
  double y = 0;

  Vector operator+(Vector other) const { return {x + other.x, y + other.y}; }
  Vector operator-(Vector other) const { return {x - other.x, y - other.y}; }
  Vector operator*(double factor) const { return {x * factor, y * factor}; }
  Vector operator/(double divisor) const { return {x / divisor, y / divisor}; }

  [[nodiscard]] double length() const { return std::sqrt((x * x) + (y * y)); }

  /// Turned by a right angle, clockwise.
  [[nodiscard]] Vector across() const { return {-y, x}; }
};

inline constexpr Vector kMiddle{kPictureWidth / 2.0, kPictureHeight / 2.0};

inline int rounded(double value) { return static_cast<int>(std::nearbyint(value)); }

/// The way from the upper or the lower edge towards the middle.
inline Vector inward(Vector from, double distance) {
  return {0, from.y < kMiddle.y ? distance : -distance};
}

/// Where one side's checkers are drawn. The near side is the light one.
struct Seat {
  Variant variant;
  bool is_near;

  [[nodiscard]] const Paint& paint() const { return is_near ? kLight : kDark; }

  /// The middle of a point's outer edge.
  [[nodiscard]] Vector base(Point own) const {
    const Point point = is_near ? own : facing(variant, own);
    const bool is_below = point <= 12;
    const int column = is_below ? 12 - point : point - 13;
    return {kSide + (kColumn * (column + (column >= 6 ? 1.5 : 0.5))),
            static_cast<double>(is_below ? kPictureHeight - kMargin : kMargin)};
  }

  /// The outer end of the tray, which lies beside the side's 1 point.
  [[nodiscard]] Vector tray() const {
    const Vector last = base(1);
    return {last.x < kMiddle.x ? kSide / 2.0 : kPictureWidth - (kSide / 2.0), last.y};
  }

  /// The centre of a stack's checker number `height`, counted from 1.
  [[nodiscard]] Vector place(Point point, int height) const {
    if (point == kOff) {
      return tray() + inward(tray(), (kSlab * (height - 0.5)) + 2);
    }
    const double rise = kChecker * (std::min(height, kTallest) - 0.5);
    if (point == kBar) {
      return kMiddle + Vector{0, is_near ? -(rise + 14) : rise + 14};
    }
    return base(point) + inward(base(point), rise);
  }
};

/// The centres of the pips of a die.
inline std::vector<Vector> pips_of(int face, Vector centre) {
  // The cells of a 3 by 3 grid, row by row.
  constexpr std::array<PointSet, kFaces> kCells{0b000'010'000, 0b001'000'100, 0b001'010'100,
                                                0b101'000'101, 0b101'010'101, 0b101'101'101};
  std::vector<Vector> pips;
  for (const int cell : Each(kCells[face - 1])) {
    const int row = cell / 3;
    pips.push_back(centre + (Vector{(cell % 3) - 1.0, row - 1.0} * 7));
  }
  return pips;
}

}  // namespace nardy::picture
