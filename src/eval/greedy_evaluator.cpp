// A quick crafted evaluation: the race, plus a worth in pips for what a club player looks at.
#include <algorithm>

#include "eval/evaluator.hpp"
#include "eval/features/wall.hpp"
#include "eval/network/logistic.hpp"

namespace nardy {
namespace {

/// Pips wasted in coming home and bearing off count against a side.
int race_worth(const Side& side) {
  int worth = (3 * side.off()) - side.pips;
  for (const Point point : Each(side.occupied & ~kHome)) {
    worth -= side.count[point] * (1 + ((point - kHomeEdge) / 3));
  }
  return worth;
}

int contact_worth(const LongNardy& /*game*/, const Side& side, const Side& opponent) {
  const PointSet in_the_way = LongNardy::facing_set(side.occupied) & below(opponent.rearmost());
  const int wall = longest_wall(in_the_way).length;
  const int buried = side.count[1] + side.count[2] + side.count[3];
  return (4 * size_of(in_the_way)) + (wall * wall / 2) - (6 * side.count[kHead]) - (2 * buried);
}

int contact_worth(const Backgammon& /*game*/, const Side& side, const Side& opponent) {
  const PointSet in_the_way = side.stacked & ~below(Backgammon::facing(opponent.rearmost()));
  const int wall = longest_wall(in_the_way).length;
  const int home_points = size_of(side.stacked & kHome);
  int worth = (4 * size_of(side.stacked & between(3, 8))) + (2 * size_of(in_the_way)) +
              (wall * wall / 2) + (opponent.count[kBar] * (2 + (home_points * home_points / 2))) -
              (2 * (side.count[1] + side.count[2]));
  const PointSet shooters = Backgammon::facing_set(opponent.occupied) | (opponent.occupied >> kBar);
  for (const Point blot : Each(side.blots() & kTrack)) {
    const bool direct_shot = (shooters & below(blot) & ~(below(blot) >> kFaces)) != 0;
    worth -= direct_shot ? (kBar + 6 - blot) / 3 : 1;
  }
  return worth;
}

template <Game G>
class GreedyEvaluator final : public Evaluator {
 public:
  explicit GreedyEvaluator(const G& game) : game_(game) {}

  void evaluate(std::span<const Query> queries, std::span<Chances> chances) override {
    std::ranges::transform(queries, chances.begin(), [&](const Query& query) {
      const Board& board = *query.board;
      return board.finished() ? Chances::certain(outcome<G>(board)) : estimate(board);
    });
  }

 private:
  [[nodiscard]] Chances estimate(const Board& board) const {
    int lead = 4 + race_worth(board.mine) - race_worth(board.theirs);
    if (G::in_contact(board)) {
      lead += contact_worth(game_, board.mine, board.theirs) -
              contact_worth(game_, board.theirs, board.mine);
    }
    // Squashed rather than cut off, so that even a lost game still tells its moves apart.
    const std::int64_t spread =
        8 + ((board.mine.pips + board.theirs.pips) / 16) + (std::abs(lead) / 6);
    const float win =
        logistic(static_cast<std::int32_t>((std::int64_t{lead} << kLogitBits) / spread));
    const Chances possible = possible_endings<G>(board);
    constexpr float kGammonShare = 0.4F;
    return {.win = win,
            .win_gammon = kGammonShare * win * win * possible.win_gammon,
            .lose_gammon = kGammonShare * (1 - win) * (1 - win) * possible.lose_gammon};
  }

  G game_;
};

}  // namespace

Model greedy_model() {
  return {.make = [](const Rules& rules, std::size_t /*cache_slots*/) {
    return with_game(rules, []<Game G>(const G& game) -> std::unique_ptr<Evaluator> {
      return std::make_unique<GreedyEvaluator<G>>(game);
    });
  }};
}

}  // namespace nardy
