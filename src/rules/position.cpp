#include "rules/position.hpp"

#include "rules/game.hpp"

namespace nardy {

Point facing(Variant variant, Point point) {
  if (point <= kOff || point >= kBar) {
    return point;
  }
  return with_game({.variant = variant}, [&]<Game G>(const G&) { return G::facing(point); });
}

bool has_hits(Variant variant) {
  return with_game({.variant = variant}, []<Game G>(const G&) { return G::kHits; });
}

int largest_win(Variant variant) {
  return with_game({.variant = variant}, []<Game G>(const G&) { return G::kLargestWin; });
}

std::vector<Play> Position::legal_plays(Dice dice) const {
  PlayList plays;
  if (!board.finished()) {
    with_game(rules, [&](const auto& game) { game.generate(board, dice, plays); });
  }
  std::vector<Play> listed(plays.size());
  auto next = listed.begin();
  plays.for_each([&](Play play) { *next++ = play; });
  return listed;
}

Position Position::after(Play play) const {
  const auto result = [&]<Game G>(const G&) { return nardy::after<G>(board, play); };
  return {.rules = rules, .board = with_game(rules, result)};
}

PointSet Position::hits(Play play) const {
  return with_game(rules,
                   [&]<Game G>(const G&) { return G::facing_set(hits_of<G>(board.theirs, play)); });
}

int Position::outcome() const {
  return with_game(rules, [&]<Game G>(const G&) { return nardy::outcome<G>(board); });
}

}  // namespace nardy
