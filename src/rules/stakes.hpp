// What a game is played for: the cube, the match score and the optional rules of money play.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace nardy {

inline constexpr int kLargestCube = 1 << 15;
inline constexpr int kMostPoints = 999'999'999;  ///< As many digits as a match file's score has.

enum class Owner : std::uint8_t { kNobody, kMine, kTheirs };

constexpr Owner other_owner(Owner owner) {
  if (owner == Owner::kNobody) {
    return owner;
  }
  return owner == Owner::kMine ? Owner::kTheirs : Owner::kMine;
}

/// As the side on roll sees them. Where stakes are optional, none means cubeless play.
struct Stakes {
  int cube = 1;
  Owner owner = Owner::kNobody;
  int match_length = 0;        ///< 0 for money play.
  std::array<int, 2> score{};  ///< Mine, then theirs.
  bool crawford = false;
  bool jacoby = false;
  bool beavers = false;
  std::optional<int> cube_limit{};  ///< None if none was agreed. 1 is play without the cube.

  bool operator==(const Stakes&) const = default;

  [[nodiscard]] bool has_cube() const { return cube_limit != 1; }
  [[nodiscard]] int top_cube() const { return cube_limit.value_or(kLargestCube); }

  /// Whether the rules let the side on roll turn the cube.
  [[nodiscard]] bool may_double() const {
    return owner != Owner::kTheirs && !crawford && cube < top_cube();
  }

  /// Whether doubling is allowed and could gain: not if the cube wins the match already.
  [[nodiscard]] bool cube_is_live() const {
    return may_double() && (match_length == 0 || score[0] + cube < match_length);
  }

  /// The same stakes, seen by the other side.
  [[nodiscard]] Stakes swapped() const {
    Stakes other = *this;
    other.owner = other_owner(owner);
    other.score = {score[1], score[0]};
    return other;
  }
};

/// The same stakes. Throws InvalidArgument if they cannot be.
const Stakes& checked_stakes(const Stakes& stakes);

}  // namespace nardy
