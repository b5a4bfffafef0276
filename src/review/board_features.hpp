// What a player would say of a board in numbers, so that positions can be picked by a query.
#pragma once

#include <array>

#include "rules/position.hpp"

namespace nardy::review {

/// Of one side:
///   pips     the pip count
///   wall     its most closed points in a row ahead of the opponent's last checker
///   trapped  its checkers behind the opponent's wall, if that has two points or more
///   points   the points that it closes
///   blots    its checkers that could be hit where they stand
///   head, bar, home, off   its checkers on the 24 point, on the bar, at home and borne off
inline constexpr std::array kSideFeatureNames{"pips", "wall", "trapped", "points", "blots",
                                              "head", "bar",  "home",    "off"};

struct BoardFeatures {
  using OfSide = std::array<int, kSideFeatureNames.size()>;

  bool contact = false;
  OfSide mine{};
  OfSide theirs{};
};

BoardFeatures features_of(const Position& position);

}  // namespace nardy::review
