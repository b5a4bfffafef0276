// Cubeless games of any player against itself, a turn of all of them at a time.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "learning/training_games.hpp"
#include "search/player.hpp"

namespace nardy {

/// In the order in which they were thrown.
using ThrownDice = std::array<std::uint8_t, 2>;

struct PlayedTurn {
  BoardArray board;  ///< Before the roll.
  Play play;
  ThrownDice faces;
  bool explored;
};

struct PlayedGame {
  std::vector<PlayedTurn> turns;
  int points = 0;  ///< Won by whoever had the last turn.
};

struct WholeGames {
  Rules rules;
  Player player;
  bool from_start = true;  ///< Whether the opening rule applies to the first roll.
  double exploration = 0;  ///< The chance that a play is a random one.
  std::uint64_t seed = 0;  ///< Of the random plays, which change no roll.

  /// Throws the dice of each game that goes on.
  std::function<void(std::span<ThrownDice> rolls, bool without_doubles)> roll;
};

/// A game from each board, which must not be over. The heartbeat counts the finished ones.
std::vector<PlayedGame> play_whole_games(const WholeGames& plan, std::vector<Board> boards,
                                         const Execution& execution);

}  // namespace nardy
