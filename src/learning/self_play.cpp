#include "learning/self_play.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "eval/endings/endings.hpp"
#include "eval/network/pruning.hpp"
#include "search/chooser.hpp"
#include "support/random.hpp"

namespace nardy {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Races are soon learned, so only this share of games goes on once contact has ended.
constexpr double kRacesPlayed = 0.3;

/// On this share of turns, the play that is made is the best after up to kNoise is added to each.
constexpr double kNoisyTurns = 0.15;
constexpr double kNoise = 0.12;

/// A decision judges the pruning network's favourites, and some other plays at random.
constexpr int kFavourites = 8;
constexpr int kRandomPlays = 2;

template <Game G>
class TrainingGame {
 public:
  TrainingGame(const G& game, const std::shared_ptr<const Network>& network, const SelfPlay& plan,
               std::int32_t number)
      : game_(game),
        plan_(plan),
        number_(number),
        random_(random_at(scramble(plan.seed), number)),
        chooser_(game.rules(), network_model(network, Behaviour::kLatest, Solving::kTablesOnly), 0),
        pruner_(G::kVariant, network->pruning) {}

  Samples play(const Board& start, int turns) {
    const bool through_race = !G::in_contact(start) || random_.unit() < kRacesPlayed;
    ChosenPlay now = judged(start);
    for (int turn = 0; turn < turns; ++turn) {
      if (!needs_network(now.board) || (!through_race && !G::in_contact(now.board))) {
        break;
      }
      now = take_turn(now);
    }
    add_later_errors();
    return std::move(samples_);
  }

 private:
  static bool needs_network(const Board& board) { return !board.finished() && !both_home(board); }

  ChosenPlay judged(const Board& board) {
    return {.play = Play::none(),
            .chances = chooser_.evaluator().evaluate_one({.board = &board}),
            .judged = true,
            .board = board};
  }

  ChosenPlay best_play(const Board& board, Dice dice) {
    const Node node{.board = board, .stakes = {}};
    const RolledNode turn{.node = &node, .dice = dice};
    ChosenPlay choice{};
    chooser_.choose({&turn, 1}, Breadth::kNarrow, {&choice, 1});
    return choice;
  }

  ChosenPlay take_turn(const ChosenPlay& now) {
    const Dice dice = roll_dice(random_);
    const double draw = random_.unit();
    const ChosenPlay next = draw < plan_.decisions
                                ? decide(now.board, dice, draw < kNoisyTurns ? kNoise : 0)
                                : best_play(now.board, dice);
    if (plan_.labelled) {
      add_position(now);
      rival_ = best_other_play(now.board, dice, next.board);
    }
    return next;
  }

  /// Where the best play leads that does not lead to `made`, of those that pruning keeps and that
  /// the network, not a table, must judge.
  std::optional<Board> best_other_play(const Board& board, Dice dice, const Board& made) {
    const Node node{.board = board, .stakes = {}};
    const RolledNode turn{.node = &node, .dice = dice};
    std::optional<Board> other;
    double lowest = kInfinity;
    const auto keep_best = [&](std::size_t /*turn*/, std::span<const ChosenPlay> choices) {
      for (const ChosenPlay& choice : choices) {
        if (choice.board != made && needs_network(choice.board) &&
            choice.chances.equity() < lowest) {
          lowest = choice.chances.equity();
          other = choice.board;
        }
      }
    };
    chooser_.judge_plays({&turn, 1}, Breadth::kNarrow, keep_best);
    return other;
  }

  /// The mean over the 21 rolls, each played as the network would.
  ///
  /// A sample of the rolls would be quicker, but the network learns the noise of it.
  Chances one_roll_ahead(const Board& board, std::array<Chances, kRollCount>& after_rolls) {
    const auto choices = chooser_.choose_for_each_roll({.board = board, .stakes = {}});
    ChanceSum sum;
    for (const Dice dice : kRolls) {
      after_rolls[dice.index()] = choices[dice.index()].chances.flipped();
      sum.add(after_rolls[dice.index()], dice.weight());
    }
    return sum.over(kThrows);
  }

  void add_position(const ChosenPlay& now) {
    PositionSample& sample = samples_.positions.emplace_back();
    sample.board = array_of(now.board);
    sample.rival = array_of(rival_.value_or(now.board));
    sample.game = number_;
    sample.target = one_roll_ahead(now.board, sample.after_rolls);
    std::array<Chances, kRollCount> unused;
    sample.rival_target = rival_ ? one_roll_ahead(*rival_, unused) : sample.target;
    sample.disagreement = static_cast<float>(sample.target.equity() - now.chances.equity());
    own_chances_.push_back(now.chances);
  }

  /// Corrects each target by how wrong the network proved to be about the position that followed.
  /// That is a lambda-return with the luck of the dice taken out. A rival gets the same correction,
  /// so the difference between the two plays has none of its noise.
  void add_later_errors() {
    std::vector<PositionSample>& positions = samples_.positions;
    for (std::size_t later = positions.size(); later-- > 1;) {
      PositionSample& earlier = positions[later - 1];
      for (Chances* target : {&earlier.target, &earlier.rival_target}) {
        ChanceSum sum;
        sum.add(*target, 1);
        sum.add(positions[later].target.flipped(), plan_.trace);
        sum.add(own_chances_[later].flipped(), -plan_.trace);
        *target = sum.over(1);
      }
    }
  }

  /// Judges the likely plays and a few others, records them, and makes the best after some noise.
  ChosenPlay decide(const Board& board, Dice dice, double noise) {
    game_.generate(board, dice, *plays_);
    const int count = plays_->size();
    const int favourites = std::min(count, kFavourites);
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    if (count > favourites) {
      const std::span<const ScoredPlay> scored = pruner_.score({.board = &board}, *plays_);
      std::ranges::partial_sort(order, order.begin() + favourites, std::greater(),
                                [&](int i) { return std::pair(score_of(scored[i]), i); });
    }

    std::vector<ChosenPlay> choices;
    for (int i = 0; i < std::min(count, kFavourites + kRandomPlays); ++i) {
      if (i >= favourites) {
        std::swap(order[i], order[i + random_.below(count - i)]);
      }
      choices.push_back(judged(after<G>(board, (*plays_)[order[i]])));
    }
    std::ranges::stable_sort(choices, {}, [](const ChosenPlay& c) { return c.chances.equity(); });
    add_decision(choices);

    const ChosenPlay* chosen = choices.data();
    double highest = -kInfinity;
    for (const ChosenPlay& choice : choices) {
      if (const double noisy = (noise * random_.unit()) - choice.chances.equity();
          noisy > highest) {
        highest = noisy;
        chosen = &choice;
      }
    }
    return *chosen;
  }

  /// Keeps the best three plays, and others at random.
  void add_decision(std::vector<ChosenPlay> choices) {
    constexpr int kBest = 3;
    const int count = static_cast<int>(choices.size());
    DecisionSample& sample = samples_.decisions.emplace_back();
    sample.game = number_;
    sample.plays = std::min(count, DecisionSample::kPlays);
    for (int row = 0; row < DecisionSample::kPlays; ++row) {
      if (row >= kBest && row < count) {
        std::swap(choices[row], choices[row + random_.below(count - row)]);
      }
      const ChosenPlay& choice = choices[std::min(row, count - 1)];
      sample.boards[row] = array_of(choice.board);
      sample.chances[row] = choice.chances;
    }
  }

  G game_;
  SelfPlay plan_;
  std::int32_t number_;
  Random random_;
  Chooser chooser_;
  Pruner pruner_;
  std::unique_ptr<PlayList> plays_ = std::make_unique<PlayList>();
  Samples samples_;
  std::optional<Board> rival_;        ///< Of the position that the game has come to.
  std::vector<Chances> own_chances_;  ///< Of each of the samples' positions.
};

}  // namespace

Samples self_play(const std::shared_ptr<const Network>& network, std::span<const GameStart> starts,
                  const SelfPlay& plan, const Execution& execution) {
  const auto games = play_games<Samples>(
      starts, execution, [&]<Game G>(const G& game, const GameStart& start, std::int32_t number) {
        return TrainingGame<G>(game, network, plan, number).play(start.board, start.turns);
      });
  Samples all;
  for (const Samples& game : games) {
    all.positions.insert(all.positions.end(), game.positions.begin(), game.positions.end());
    all.decisions.insert(all.decisions.end(), game.decisions.begin(), game.decisions.end());
  }
  return all;
}

}  // namespace nardy
