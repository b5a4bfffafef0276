// Some of the 21 rolls, each with its chance among them.
#pragma once

#include <bit>
#include <cstdint>

#include "rules/dice.hpp"
#include "rules/points.hpp"

namespace nardy {

class RollSet {
 public:
  template <typename Test>
  static constexpr RollSet where(const Test& test) {
    RollSet set;
    for (const Dice dice : kRolls) {
      if (test(dice)) {
        set.members_ |= 1U << dice.index();
      }
    }
    return set;
  }

  static constexpr RollSet of(Dice dice) {
    RollSet set;
    set.members_ = 1U << dice.index();
    return set;
  }

  constexpr RollSet operator&(RollSet other) const {
    other.members_ &= members_;
    return other;
  }

  bool operator==(const RollSet&) const = default;

  [[nodiscard]] constexpr int size() const { return size_of(members_); }

  /// Calls `use(dice, share)` for each roll, in the order of kRolls. The shares sum to 1.
  template <typename Use>
  void each(const Use& use) const {
    const double once = 1.0 / ((2 * size()) - size_of(members_ & kDoubles));
    for (std::uint32_t left = members_; left != 0; left &= left - 1) {
      const Dice dice = kRolls[std::countr_zero(left)];
      use(dice, dice.weight() * once);
    }
  }

 private:
  static constexpr std::uint32_t kDoubles = [] {
    std::uint32_t doubles = 0;
    for (int face = 1; face <= kFaces; ++face) {
      doubles |= 1U << Dice::of(face, face).index();
    }
    return doubles;
  }();

  std::uint32_t members_ = 0;
};

inline constexpr RollSet kEveryRoll = RollSet::where([](Dice /*dice*/) { return true; });
inline constexpr RollSet kNonDoubles = RollSet::where([](Dice dice) { return !dice.is_double(); });

}  // namespace nardy
