// The loop of loops.pyx as the engine's own C++, with nothing between it and the generator.
#include "engine_loop.hpp"

#include "rules/game.hpp"
#include "rules/validate.hpp"

using namespace nardy;

std::size_t engine_loop(bool backgammon, bool validate, const std::uint8_t* boards,
                        const std::uint8_t* dice, std::size_t turns, std::uint8_t* results) {
  const Rules rules{.variant = backgammon ? Variant::kBackgammon : Variant::kLongNardy};
  return with_game(rules, [&]<Game G>(const G& game) {
    std::size_t moves = 0;
    PlayList plays;
    for (std::size_t turn = 0; turn < turns; ++turn, boards += kBoardBytes, dice += 2) {
      const Board board = validate ? checked_board(boards, rules) : Board::from_array(boards);
      game.generate(board, Dice::of(dice[0], dice[1]), plays);
      write_results<G>(board, plays, results);
      moves += plays.size();
    }
    return moves;
  });
}
