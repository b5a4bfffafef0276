#include "rules/any_game.hpp"

#include "rules/game.hpp"

namespace nardy {

[[gnu::flatten]] void AnyGame::generate(const Board& board, Dice dice, PlayList& plays) const {
  with_game(rules_, [&](const auto& game) { game.generate(board, dice, plays); });
}

[[gnu::flatten]] Board AnyGame::after(const Board& board, Play play) const {
  return with_game(rules_, [&]<Game G>(const G&) { return nardy::after<G>(board, play); });
}

int AnyGame::outcome(const Board& board) const {
  return with_game(rules_, [&]<Game G>(const G&) { return nardy::outcome<G>(board); });
}

bool AnyGame::in_contact(const Board& board) const {
  return with_game(rules_, [&]<Game G>(const G&) { return G::in_contact(board); });
}

}  // namespace nardy
