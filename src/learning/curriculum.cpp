#include "learning/curriculum.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "eval/features/inputs.hpp"
#include "eval/features/wall.hpp"
#include "learning/self_play.hpp"
#include "learning/set_ups.hpp"
#include "rules/validate.hpp"

namespace nardy {
namespace {
namespace curriculum {

/// In percent. Each list is in the order of its enum.
struct Shares {
  std::array<double, kMaxCheckers> checkers;  ///< From 1 up.
  std::array<double, 4> block;
  std::array<double, 3> second_from_head;
  std::array<double, 7> set_ups;
};

constexpr Shares kLongNardy{
    .checkers = {0.1, 0.2, 0.3, 0.4, 1.3, 1.3, 1.3, 1.3, 1.3, 1.3, 1.3, 1.3, 1.3, 1.3, 86},
    .block = {85, 4, 5, 6},
    .second_from_head = {96, 0, 4},
    .set_ups = {60, 10, 6, 24}};
constexpr Shares kBackgammon{
    .checkers = {1, 2, 7, 0.35, 0.35, 0.35, 0.35, 0.35, 0.35, 0.35, 0.35, 0.35, 0.35, 0.35, 86},
    .block = {100},
    .second_from_head = {100},
    .set_ups = {66, 8, 4, 5, 8, 4, 5}};

constexpr int kLongestGame = 400;  // An untrained network can shuffle checkers for thousands.
constexpr int kTurnsOfAWall = 20;  // A game from a wall stops about when the wall has broken up.
constexpr int kFewestGames = 100;
constexpr double kSampledTurns = 0.15;

/// About how many times larger the network's squared error is behind a wall of each length. With a
/// wall on both sides, the two factors multiply.
constexpr std::array kHardness{1, 1, 1, 1, 3, 4, 10};

/// A random index, with chances in proportion to the shares.
int weighted_index(std::span<const double> shares, Random& random) {
  double left = random.unit() * std::accumulate(shares.begin(), shares.end(), 0.0);
  int place = 0;
  for (; place + 1 < std::ssize(shares) && left >= shares[place]; ++place) {
    left -= shares[place];
  }
  return place;
}

int hardness(const Rules& rules, const Board& board) {
  return with_game(rules, [&]<Game G>(const G& /*game*/) {
    const auto ahead_of = [](const Side& side, const Side& opponent) {
      const std::size_t length = longest_wall(obstacles<G>(side, opponent)).length;
      return kHardness[std::min(length, kHardness.size() - 1)];
    };
    return ahead_of(board.mine, board.theirs) * ahead_of(board.theirs, board.mine);
  });
}

/// Of the points that the game will end with.
double variance(const Chances& chances) {
  const double mean_square = 1 + (3.0 * (chances.win_gammon + chances.lose_gammon)) +
                             (5.0 * (chances.win_backgammon + chances.lose_backgammon));
  return std::max(mean_square - (chances.equity() * chances.equity()), 0.0);
}

}  // namespace curriculum
}  // namespace

std::vector<GameStart> usual_starts(Variant variant, bool with_options, int count,
                                    std::uint64_t seed) {
  using namespace curriculum;
  const Shares& shares = variant == Variant::kLongNardy ? kLongNardy : kBackgammon;
  std::vector<GameStart> starts;
  for (int game = 0; game < count; ++game) {
    Random random(random_at(scramble(~seed), game));
    Rules rules{.variant = variant};
    if (with_options) {
      rules.checkers = 1 + weighted_index(shares.checkers, random);
      rules.block = static_cast<BlockRule>(weighted_index(shares.block, random));
      rules.second_from_head =
          static_cast<SecondFromHead>(weighted_index(shares.second_from_head, random));
    }
    const auto kind = static_cast<SetUp>(weighted_index(shares.set_ups, random));
    starts.push_back({.rules = rules, .board = set_up(rules, kind, random), .turns = kLongestGame});
  }
  return starts;
}

std::vector<GameStart> starts_at_walls(const std::shared_ptr<const Network>& network, int count,
                                       std::uint64_t seed, const Execution& execution) {
  using namespace curriculum;
  const Rules rules{.variant = network->variant};
  const std::vector<GameStart> games(
      std::max(count, kFewestGames),
      {.rules = rules, .board = start_board(rules), .turns = kLongestGame});
  const SelfPlay plan{.seed = seed, .labelled = false, .decisions = kSampledTurns};
  std::vector<Board> boards;
  std::vector<double> shares;
  for (const DecisionSample& sample : self_play(network, games, plan, execution).decisions) {
    boards.push_back(Board::from_array(sample.boards[0].data()));
    shares.push_back((hardness(rules, boards.back()) - 1) * variance(sample.chances[0]));
  }
  Random random(scramble(~seed));
  std::vector<GameStart> starts;
  while (std::ssize(starts) < count) {
    starts.push_back(
        {.rules = rules, .board = boards[weighted_index(shares, random)], .turns = kTurnsOfAWall});
  }
  return starts;
}

}  // namespace nardy
