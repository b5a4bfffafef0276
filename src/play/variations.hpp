// The usual starting boards, by the names that match files give them.
#pragma once

#include <array>

#include "notation/position_text.hpp"

namespace nardy {

struct Variation {
  const char* name;      ///< In the Variation tag of a .mat file.
  const char* sgf_word;  ///< Among SGF's rules. Empty if it has none.
  const char* board;

  [[nodiscard]] Position start() const { return parse_position(board); }
};

/// The likeliest first.
inline constexpr std::array kVariations{
    Variation{"Backgammon", "", "backgammon start"},
    Variation{"Long Nardy", "", "long start"},
    Variation{"NackGammon", "Nackgammon", "nackgammon"},
    Variation{"HyperGammon (1)", "Hypergammon1", "backgammon checkers=1 24 vs 24"},
    Variation{"HyperGammon (2)", "Hypergammon2", "backgammon checkers=2 24 23 vs 24 23"},
    Variation{"HyperGammon (3)", "Hypergammon3", "hypergammon"}};

inline constexpr const Variation& kBackgammonVariation = kVariations[0];
inline constexpr const Variation& kLongVariation = kVariations[1];
inline constexpr const Variation& kNackVariation = kVariations[2];

/// The one that begins from this position, or nullptr.
inline const Variation* variation_of(const Position& start) {
  for (const Variation& variation : kVariations) {
    if (variation.start() == start) {
      return &variation;
    }
  }
  return nullptr;
}

}  // namespace nardy
