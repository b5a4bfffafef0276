// The chance to win a match from each score.
#pragma once

#include <array>

#include "rules/rules.hpp"
#include "search/cube_info.hpp"
#include "support/behaviour.hpp"

namespace nardy {

/// The few numbers in which the two games' cube play differs.
struct GameTraits {
  double gammon_rate;         ///< The share of cubeless games that end in a gammon.
  double opening_edge;        ///< How far from even the chances are by the first double.
  double efficiency;          ///< The usual cube efficiency while there is contact.
  bool keeps_owner_unharmed;  ///< Whether the model lets a side play on where it could cash.
};

GameTraits traits_of(Variant variant, Behaviour behaviour = Behaviour::kLatest);

class MatchTable {
 public:
  /// Computes every score with the cube model, after the published ones if those are wanted.
  MatchTable(Variant variant, Behaviour behaviour, bool start_from_published);

  /// Published for backgammon up to 25 away; computed beyond that, and for long nardy.
  static const MatchTable& of(Variant variant, Behaviour behaviour = Behaviour::kLatest);

  [[nodiscard]] const GameTraits& traits() const { return traits_; }

  /// My chance before a game starts. A side that needs 0 or less has won.
  [[nodiscard]] double chance(int my_away, int their_away, bool post_crawford) const {
    if (my_away <= 0 || their_away <= 0) {
      return my_away <= 0 ? 1 : 0;
    }
    if (post_crawford) {
      return their_away == 1 ? trailer_[my_away] : 1 - trailer_[their_away];
    }
    return chances_[my_away][their_away];
  }

  /// As chance(), in a match that is played without the cube.
  [[nodiscard]] double cubeless_chance(int my_away, int their_away) const {
    if (my_away <= 0 || their_away <= 0) {
      return my_away <= 0 ? 1 : 0;
    }
    return cubeless_[my_away][their_away];
  }

 private:
  using ByScore = std::array<std::array<double, kMostAway + 1>, kMostAway + 1>;

  void set(int my_away, int their_away, double chance);
  [[nodiscard]] double compute_trailer(int away) const;
  [[nodiscard]] double compute(int my_away, int their_away) const;
  [[nodiscard]] double compute_cubeless(int my_away, int their_away) const;

  GameTraits traits_;
  std::array<double, kMostAway + 1> trailer_{};  ///< Against 1-away, after the Crawford game.
  ByScore chances_{};
  ByScore cubeless_{};
};

}  // namespace nardy
