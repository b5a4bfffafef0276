// What all games that are played for a trainer's samples have in common.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "rules/game.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"

namespace nardy {

using BoardArray = std::array<std::uint8_t, kBoardBytes>;

inline BoardArray array_of(const Board& board) {
  BoardArray array{};
  board.to_array(array.data());
  return array;
}

inline Dice roll_dice(Random& random) {
  const int first = 1 + random.below(kFaces);
  return Dice::of(first, 1 + random.below(kFaces));
}

struct GameStart {
  Rules rules;
  Board board;
  int turns;  ///< The game stops after so many, if it has not ended.
};

/// The result of `play(game, start, its number)` for each start, in their order.
template <typename Result, typename PlayOne>
std::vector<Result> play_games(std::span<const GameStart> starts, const Execution& execution,
                               const PlayOne& play) {
  std::vector<Result> results(starts.size());
  parallel(starts.size(), execution, [&](Worker& worker) {
    for (std::size_t i = 0; worker.next(i); worker.advance(1)) {
      results[i] = with_game(starts[i].rules, [&]<Game G>(const G& game) {
        return play(game, starts[i], static_cast<std::int32_t>(i));
      });
    }
  });
  return results;
}

}  // namespace nardy
