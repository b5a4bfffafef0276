#include "learning/self_play.hpp"

#include <algorithm>
#include <numeric>

#include "eval/endings/endings.hpp"
#include "eval/network/pruning.hpp"
#include "rules/validate.hpp"
#include "search/chooser.hpp"
#include "support/random.hpp"

namespace nardy {
namespace {

/// An untrained network can shuffle checkers for thousands of turns.
constexpr std::size_t kLongestGame = 400;

/// Some games open with random plays, which lead to back games, stacks and long blocks.
constexpr double kWildOpenings = 0.3;
constexpr int kLongestWildOpening = 16;

/// On this share of turns every play is judged, and the best after some noise is made.
constexpr double kStudiedTurns = 0.25;
constexpr double kNoise = 0.15;

template <Game G>
class Trainee {
 public:
  Trainee(const G& game, const std::shared_ptr<const Network>& network, double trace)
      : game_(game), chooser_(game, network_model(network), 0), sifter_(*network), trace_(trace) {}

  void play_game(Random random, Samples& samples) {
    int wild_turns = random.unit() < kWildOpenings ? 1 + random.below(kLongestWildOpening) : 0;
    Node node{.board = start_board(game_.rules()), .stakes = {}};
    history_.clear();
    while (!node.board.finished() && !Endings<G>::both_home(node.board) &&
           history_.size() < kLongestGame) {
      const Chances mean = mean_of_rolls(node);
      const int first_die = 1 + random.below(kFaces);
      const Turn turn{.node = &node, .dice = Dice::of(first_die, 1 + random.below(kFaces))};
      const Choice& best = choices_[turn.dice.index()];
      Board next = best.board;
      if (wild_turns-- > 0) {
        game_.generate(node.board, turn.dice, *plays_);
        next = after<G>(node.board, (*plays_)[random.below(plays_->size())]);
      } else if (random.unit() < kStudiedTurns) {
        next = study(turn, random, samples);
      }
      history_.push_back(
          {.board = node.board, .mean = mean, .next = best.chances, .on_path = next == best.board});
      node.board = next;
    }
    add_positions(samples);
  }

 private:
  struct Visit {
    Board board;
    Chances mean;  ///< Over the 21 rolls, each played as the network would.
    Chances next;  ///< The network's view after the best play of the roll that came.
    bool on_path;  ///< Whether that play was made.
  };

  Chances mean_of_rolls(const Node& node) {
    std::array<Turn, kRollCount> turns{};
    std::ranges::transform(kRolls, turns.begin(), [&](Dice dice) { return Turn{&node, dice}; });
    chooser_.choose(turns, Breadth::kNarrow, choices_);
    ChanceSum sum;
    for (const Dice dice : kRolls) {
      sum.add(choices_[dice.index()].chances.flipped(), dice.weight());
    }
    return sum.over(kThrows);
  }

  /// The target is the mean over the rolls, corrected by how wrong the network proved to be about
  /// the next position. That is a lambda-return with the luck of the dice taken out.
  void add_positions(Samples& samples) const {
    Chances later;
    for (auto visit = history_.rbegin(); visit != history_.rend(); ++visit) {
      ChanceSum target;
      target.add(visit->mean, 1);
      if (visit != history_.rbegin() && visit->on_path) {
        target.add(later.flipped(), trace_);
        target.add(visit->next.flipped(), -trace_);
      }
      later = target.over(1);
      PositionSample& sample = samples.positions.emplace_back();
      encode(game_, visit->board, sample.inputs);
      sample.target = later;
      sample.possible = possible_endings<G>(visit->board);
    }
  }

  /// Judges every play, records the decision, and returns the result of a nearly best play.
  Board study(const Turn& turn, Random& random, Samples& samples) {
    Board chosen;
    const auto visit = [&](std::size_t /*turn*/, std::span<const Play> plays, const Board* boards,
                           const Chances* chances) {
      double highest = -kMaxCheckers;
      for (std::size_t i = 0; i < plays.size(); ++i) {
        if (const double noisy = (kNoise * random.unit()) - chances[i].equity(); noisy > highest) {
          highest = noisy;
          chosen = boards[i];
        }
      }
      if (plays.size() > 1) {
        add_decision(turn, {boards, plays.size()}, chances, random, samples);
      }
    };
    chooser_.judge_plays({&turn, 1}, Breadth::kAll, visit);
    return chosen;
  }

  /// Keeps the network's best play, the sifter's favourites, and two others at random.
  void add_decision(const Turn& turn, std::span<const Board> boards, const Chances* chances,
                    Random& random, Samples& samples) {
    game_.generate(turn.node->board, turn.dice, *plays_);
    const std::span<const std::int32_t> scores = sifter_.score(turn.node->board, *plays_);
    std::vector<int> order(boards.size());
    std::iota(order.begin(), order.end(), 0);
    const int best = std::ranges::min(order, {}, [&](int i) { return chances[i].equity(); });
    std::ranges::stable_sort(order, std::greater(),
                             [&](int i) { return std::pair(i == best, scores[i]); });

    DecisionSample& sample = samples.decisions.emplace_back();
    sample.equities.fill(DecisionSample::kAbsent);
    const int count = static_cast<int>(order.size());
    Inputs inputs{};
    for (int row = 0; row < std::min(count, DecisionSample::kPlays); ++row) {
      if (row >= DecisionSample::kPlays - 2) {
        std::swap(order[row], order[row + random.below(count - row)]);
      }
      encode_checkers(boards[order[row]].swapped(), inputs);
      std::copy_n(inputs.begin(), kCheckerInputs, sample.inputs[row].begin());
      sample.equities[row] = static_cast<float>(-chances[order[row]].equity());
    }
  }

  G game_;
  Chooser<G> chooser_;
  Sifter<G> sifter_;
  double trace_;
  std::unique_ptr<PlayList> plays_ = std::make_unique<PlayList>();
  std::array<Choice, kRollCount> choices_{};
  std::vector<Visit> history_;
};

}  // namespace

Samples self_play(const std::shared_ptr<const Network>& network, const SelfPlay& plan,
                  const Execution& execution) {
  std::vector<Samples> games(plan.games);
  with_game({.variant = network->variant()}, [&]<Game G>(const G& game) {
    parallel(plan.games, execution, [&](Worker& worker) {
      Trainee<G> trainee(game, network, plan.trace);
      for (std::size_t i = 0; worker.next(i); worker.advance(1)) {
        trainee.play_game(Random(random_at(scramble(plan.seed), plan.first_game + i)), games[i]);
      }
    });
  });
  Samples all;
  for (const Samples& game : games) {
    all.positions.insert(all.positions.end(), game.positions.begin(), game.positions.end());
    all.decisions.insert(all.decisions.end(), game.decisions.begin(), game.decisions.end());
  }
  return all;
}

}  // namespace nardy
