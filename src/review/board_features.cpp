#include "review/board_features.hpp"

#include "eval/features/inputs.hpp"
#include "eval/features/wall.hpp"

namespace nardy::review {
namespace {

int checkers_on(const Side& side, PointSet points) {
  int checkers = 0;
  for (const Point point : Each(side.occupied & points)) {
    checkers += side.count[point];
  }
  return checkers;
}

template <Game G>
BoardFeatures::OfSide side_features(const Side& own, const Side& other) {
  const Wall ahead = longest_wall(obstacles<G>(own, other));
  return {own.pips,
          longest_wall(obstacles<G>(other, own)).length,
          ahead.length > 1 ? checkers_on(own, ~below(ahead.rear)) : 0,
          size_of(kTrack & ~G::open_against(own)),
          G::kHits ? size_of(own.blots() & kTrack) : 0,
          own.count[kHead],
          own.count[kBar],
          checkers_on(own, kHome),
          own.off()};
}

}  // namespace

BoardFeatures features_of(const Position& position) {
  const Board& board = position.board;
  return with_game(position.rules, [&]<Game G>(const G&) {
    return BoardFeatures{.contact = !board.finished() && G::in_contact(board),
                         .mine = side_features<G>(board.mine, board.theirs),
                         .theirs = side_features<G>(board.theirs, board.mine)};
  });
}

}  // namespace nardy::review
