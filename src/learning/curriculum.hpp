// Which rules training games are played under, and where they begin.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "eval/network/network.hpp"
#include "learning/training_games.hpp"

namespace nardy {

/// Whole games, most from the start and the rest from set-ups. Only `with_options` are some played
/// under other rules than the usual ones.
std::vector<GameStart> usual_starts(Variant variant, bool with_options, int count,
                                    std::uint64_t seed);

/// Short games from boards of the network's own play, each drawn as often as its walls make it hard
/// and as it is undecided.
///
/// Set-up walls are not like those of real play, and real play has two walls of six on one turn in
/// 300. A game without labels is so cheap that it pays to play many and pick from them.
std::vector<GameStart> starts_at_walls(const std::shared_ptr<const Network>& network, int count,
                                       std::uint64_t seed, const Execution& execution);

}  // namespace nardy
