// How well the cube can be used from a position: the one free number of Janowski's model.
//
// It is high where the chances creep, as in containing a last checker, since a double then comes
// near the take point. It is low where they leap, and 0 on a last roll.
#pragma once

#include <algorithm>

#include "eval/network/inference.hpp"
#include "search/cube_states.hpp"
#include "search/match_table.hpp"

namespace nardy {

/// One figure for all positions with contact. Races swing more from turn to turn as they shorten.
template <Game G>
double usual_efficiency(const Board& board, const GameTraits& traits) {
  return G::in_contact(board) ? traits.efficiency
                              : std::clamp(0.55 + (board.mine.pips / 800.0), 0.6, 0.7);
}

/// Runs a cube network, which tools/cube_network.py trains. One thread's own.
template <Game G>
class EfficiencyEstimator {
 public:
  EfficiencyEstimator(const G& game, const Perceptron& network) : inference_(game, {&network, 1}) {}

  Efficiencies estimate(const Board& board) {
    Efficiencies efficiencies;
    inference_.run(0, board, efficiencies.logits.data());
    return efficiencies;
  }

 private:
  Inference<G> inference_;
};

}  // namespace nardy
