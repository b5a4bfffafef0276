// Stakes in the form that a search works with: by points still needed, and per unit of the cube.
#pragma once

#include <optional>
#include <utility>

#include "rules/stakes.hpp"

namespace nardy {

inline constexpr int kMostAway = 99;

struct CubeInfo {
  bool has_cube = false;  ///< Without one, the game is for points with gammons counted.
  Owner owner = Owner::kNobody;
  bool crawford = false;
  bool jacoby = false;
  bool beavers = false;
  int cube = 1;
  int my_away = 0;  ///< Points still needed to win the match; 0 for money.
  int their_away = 0;
  int limit = 0;  ///< The highest cube that was agreed, or 0 for none. 1 is play without the cube.

  bool operator==(const CubeInfo&) const = default;

  [[nodiscard]] constexpr bool is_match() const { return my_away > 0; }

  [[nodiscard]] constexpr bool holds_cube() const {
    return has_cube && !crawford && owner != Owner::kTheirs && within_limit(2 * cube);
  }

  /// Whether the opponent could answer a double with a beaver.
  [[nodiscard]] constexpr bool may_be_beavered() const { return beavers && within_limit(4 * cube); }

  [[nodiscard]] constexpr bool within_limit(int value) const {
    return limit == 0 || value <= limit;
  }

  /// Whether a double is allowed and could gain anything.
  [[nodiscard]] constexpr bool may_double() const {
    // Money play stops at 256 times the first stake, which keeps a rollout's sums in range.
    constexpr int kTopCube = 256;
    return holds_cube() && cube < (is_match() ? my_away : kTopCube);
  }

  /// Whether neither side has anything to gain by a double.
  [[nodiscard]] constexpr bool is_dead() const { return !may_double() && !swapped().may_double(); }

  /// After a double and a take.
  [[nodiscard]] constexpr CubeInfo doubled() const {
    CubeInfo next = *this;
    next.cube *= 2;
    next.owner = Owner::kTheirs;
    return next;
  }

  [[nodiscard]] constexpr CubeInfo swapped() const {
    CubeInfo other = *this;
    std::swap(other.my_away, other.their_away);
    other.owner = other_owner(owner);
    return other;
  }
};

/// Of checked stakes. For money the cube is 1 and the limit in proportion, since equities are per
/// cube. Throws InvalidArgument if a side is more than kMostAway from winning.
CubeInfo cube_info(const std::optional<Stakes>& stakes);

}  // namespace nardy
