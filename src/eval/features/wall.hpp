// Runs of neighbouring points.
#pragma once

#include "rules/points.hpp"

namespace nardy {

/// The longest run of neighbouring points in a set.
struct Wall {
  int length = 0;
  Point rear = kOff;  ///< Its highest point; of equal walls, that of the highest.
};

constexpr Wall longest_wall(PointSet points) {
  int length = 0;
  PointSet rears = 0;
  for (; points != 0; points &= points << 1) {
    rears = points;
    ++length;
  }
  return {.length = length, .rear = highest(rears)};
}

}  // namespace nardy
