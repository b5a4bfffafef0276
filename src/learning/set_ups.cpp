#include "learning/set_ups.hpp"

#include <memory>
#include <optional>

#include "rules/game.hpp"
#include "rules/validate.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

constexpr int kLongestRandomOpening = 16;
constexpr int kFewestForAWall = 8;

/// Puts the checkers of two sides, 0 and 1, on a board.
template <Game G>
class Builder {
 public:
  Builder(const Rules& rules, Random& random)
      : rules_(rules), random_(&random), left_{rules.checkers, rules.checkers} {}

  int from(int low, int high) { return low + random_->below(high - low + 1); }
  bool chance(double share) { return random_->unit() < share; }

  /// Does nothing where the other side stands, and stops when the side's checkers run out.
  void put(int side, Point point, int checkers) {
    if (point == kOff || !contains(G::facing_set(held_[1 - side]), point)) {
      checkers = std::min(checkers, left_[side]);
      counts_[side][point] += checkers;
      left_[side] -= checkers;
      held_[side] |= checkers > 0 ? only(point) : 0;
    }
  }

  /// Spreads checkers over some points, in pairs as often as players leave them so.
  void scatter(int side, PointSet points, int checkers) {
    const double pairs = G::kHits ? 0.7 : 0.15;
    points &= ~G::facing_set(held_[1 - side]);
    for (checkers = std::min(checkers, left_[side]); checkers > 0 && points != 0;) {
      const Point point = nth(points, random_->below(size_of(points)));
      const int group = checkers > 1 && !contains(held_[side], point) && chance(pairs) ? 2 : 1;
      put(side, point, group);
      checkers -= group;
    }
  }

  void scatter_rest(int side, PointSet points) { scatter(side, points, left_[side]); }

  /// With either side on roll. Nothing if the rules do not admit it.
  std::optional<Board> finish() {
    const int first = random_->below(2);
    const Board board{.mine = Side::from_counts(counts_[first].data()),
                      .theirs = Side::from_counts(counts_[1 - first].data())};
    std::array<std::uint8_t, kBoardBytes> array{};
    board.to_array(array.data());
    try {
      checked_board(array.data(), rules_);
    } catch (const InvalidPosition&) {
      return std::nullopt;
    }
    return board.finished() ? std::nullopt : std::optional(board);
  }

 private:
  Rules rules_;
  Random* random_;
  std::array<int, 2> left_;
  std::array<Counts, 2> counts_{};
  std::array<PointSet, 2> held_{};
};

template <Game G>
void scattered(Builder<G>& build) {
  for (const int side : {0, 1}) {
    if (G::kHits && build.chance(0.2)) {
      build.put(side, kBar, 1);
    }
    if (build.chance(G::kHits ? 0.15 : 0.03)) {
      build.put(side, kOff, build.from(1, kMaxCheckers / 2));
    }
    if (G::kHasHeadRule && build.chance(0.5)) {
      build.put(side, kHead, build.from(1, 8));
    }
    build.scatter_rest(side, between(1, build.chance(0.6) ? kHead : build.from(6, kHead)));
  }
}

/// Side 0 blocks, and side 1 is behind the block. Now and then side 1 has a block too.
void wall(Builder<LongNardy>& build) {
  const auto place_block = [&](int side) {
    const int length = build.from(4, 6) + static_cast<int>(build.chance(0.3));
    // Most blocks stand in the builder's home or just past its head.
    const Point front = build.chance(0.5) ? build.from(11, 14) : build.from(2, 16);
    const Point gap = build.chance(0.3) ? front + build.from(1, length - 2) : kOff;
    for (Point point = front; point < front + length; ++point) {
      build.put(side, LongNardy::facing(point), point == gap ? 0 : 1 + build.chance(0.3));
    }
    const Point behind = front + length;
    const Point last = build.chance(0.5) ? kHead : std::min(behind + 5, kHead);
    build.put(1 - side, last, last == kHead ? build.from(1, 5) : 1);
    build.scatter(1 - side, between(behind, last), build.from(0, 6));
    return front;
  };
  const Point front = place_block(0);
  if (build.chance(0.3)) {
    place_block(1);
  }
  build.scatter(1, between(1, std::min(front, kHomeEdge)), build.from(0, 3));
  build.scatter_rest(1, between(1, build.from(front, kHead)));
  build.put(0, kHead, build.chance(0.3) ? build.from(1, 4) : 0);
  build.scatter_rest(0, between(1, build.from(8, kHead)));
}

void wall(Builder<Backgammon>& build) {
  const auto place_prime = [&](int side) {
    const Point front = build.chance(0.8) ? build.from(2, 5) : build.from(5, 12);
    for (Point point = front + build.from(3, 5); point >= front; --point) {
      build.put(side, point, build.chance(0.1) ? build.from(0, 1) : 2);
    }
    build.scatter(1 - side, between(kBar + 1 - front, kBar), build.from(1, 3));
  };
  place_prime(0);
  if (build.chance(0.5)) {
    place_prime(1);
  }
  build.put(1, kHomeEdge, 2);
  build.scatter_rest(1, between(1, build.from(6, 16)));
  build.scatter_rest(0, between(3, build.from(9, kHead)));
}

/// Side 1 holds the points, and side 0 comes home.
void back_game(Builder<Backgammon>& build) {
  PointSet free = between(20, kHead);
  for (int anchors = build.chance(0.8) ? 2 : 3; anchors > 0; --anchors) {
    const Point anchor = nth(free, build.from(0, size_of(free) - 1));
    free ^= only(anchor);
    build.put(1, anchor, 2 + build.chance(0.2));
  }
  build.put(0, kHomeEdge, build.from(2, 4));
  build.put(1, kHomeEdge, 2);
  build.scatter(1, between(14, kBar), build.from(0, 3));
  build.scatter(0, between(14, kHead), build.chance(0.3) ? build.from(1, 2) : 0);
  build.scatter_rest(0, between(build.from(1, 4), build.from(7, 13)));
  build.scatter_rest(1, between(build.from(1, 4), build.from(6, 13)));
}

/// Side 0 has been hit, and side 1 tries to keep that checker back.
void containment(Builder<Backgammon>& build) {
  build.scatter(0, build.chance(0.6) ? only(kBar) : between(19, kHead), 1 + build.chance(0.2));
  build.put(0, kOff, build.from(0, 12));
  build.scatter_rest(0, between(1, build.from(2, 5)));
  for (Point point = kHomeEdge; point > 1; --point) {
    build.put(1, point, build.chance(0.6) ? 2 : 0);
  }
  build.scatter_rest(1, between(build.from(1, 7), build.from(10, kHead)));
}

/// Side 0 bears off, and side 1 waits for a shot.
void contact_bear_off(Builder<Backgammon>& build) {
  build.scatter(1, between(22, kBar), build.from(1, 4));
  build.put(0, kOff, build.from(0, 11));
  build.scatter_rest(0, between(1, build.from(4, kHomeEdge)));
  build.scatter_rest(1, between(1, build.chance(0.6) ? kHomeEdge : build.from(7, 16)));
}

void arrange(Builder<LongNardy>& build, SetUp kind) {
  kind == SetUp::kScattered ? scattered(build) : wall(build);
}

void arrange(Builder<Backgammon>& build, SetUp kind) {
  switch (kind) {
    case SetUp::kWall: wall(build); break;
    case SetUp::kBackGame: back_game(build); break;
    case SetUp::kContainment: containment(build); break;
    case SetUp::kContactBearOff: contact_bear_off(build); break;
    default: scattered(build);
  }
}

template <Game G>
Board random_opening(const G& game, Random& random) {
  const auto plays = std::make_unique<PlayList>();
  Board board = start_board(game.rules());
  for (int turns = 1 + random.below(kLongestRandomOpening); turns > 0; --turns) {
    game.generate(board, kRolls[random.below(kRollCount)], *plays);
    const Board next = after<G>(board, (*plays)[random.below(plays->size())]);
    if (next.finished()) {
      break;
    }
    board = next;
  }
  return board;
}

}  // namespace

Board set_up(const Rules& rules, SetUp kind, Random& random) {
  return with_game(rules, [&]<Game G>(const G& game) {
    if (kind == SetUp::kStart || kind == SetUp::kRandomOpening) {
      if (has_start(rules)) {
        return kind == SetUp::kStart ? start_board(rules) : random_opening(game, random);
      }
      kind = SetUp::kScattered;
    }
    while (true) {
      Builder<G> build(rules, random);
      arrange(build, rules.checkers < kFewestForAWall ? SetUp::kScattered : kind);
      if (const std::optional<Board> board = build.finish()) {
        return *board;
      }
    }
  });
}

}  // namespace nardy
