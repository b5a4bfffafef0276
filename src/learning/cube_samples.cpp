#include "learning/cube_samples.hpp"

#include "eval/network/inference.hpp"
#include "search/chooser.hpp"
#include "support/random.hpp"

namespace nardy {
namespace {

std::array<CubeInfo, kSampledStakes> sampled_stakes(int my_away, int their_away) {
  const CubeInfo money{.has_cube = true};
  const CubeInfo match{.has_cube = true, .my_away = my_away, .their_away = their_away};
  const auto taken = [](const CubeInfo& stakes) { return stakes.swapped().doubled().swapped(); };
  return {money,
          taken(money),
          money.doubled(),
          match,
          taken(match),
          match.doubled(),
          CubeInfo{.has_cube = true, .jacoby = true}};
}

/// Where each of those stands on the opponent's turn.
constexpr std::array<int, kSampledStakes> kSwapped{0, 2, 1, 3, 5, 4, 6};

/// The last few points have states of their own, and so are drawn more often.
int random_away(Random& random) { return 1 + random.below(random.below(3) == 0 ? 4 : 13); }

/// One game serves all the stakes, since the checkers are played without regard to the cube.
class CubeGame {
 public:
  CubeGame(const Rules& rules, const std::shared_ptr<const Network>& network,
           const Perceptron& cube, const SelfPlay& plan, std::int32_t number)
      : trace_(plan.trace),
        number_(number),
        random_(random_at(scramble(plan.seed), number)),
        chooser_(rules, network_model(network, Behaviour::kLatest, Solving::kTablesOnly), 0),
        cube_network_(rules, {&cube, 1}) {}

  std::vector<CubeSample> play(Board board, int turns) {
    own_ = estimate(board);
    int my_away = random_away(random_);
    int their_away = random_away(random_);
    for (int turn = 0; turn < turns && !board.finished(); ++turn) {
      board = take_turn(board, sampled_stakes(my_away, their_away));
      std::swap(my_away, their_away);
    }
    add_later_errors();
    return std::move(samples_);
  }

 private:
  /// What one turn showed at some stakes.
  struct Step {
    double error;  ///< The equity one roll ahead, less that by the cube network.
    bool doubled;  ///< Whether the opponent then doubled.
  };

  Efficiencies estimate(const Board& board) {
    const Query query{.board = &board};
    return Efficiencies::from(cube_network_.run({&query, 1}));
  }

  Board take_turn(const Board& board, const std::array<CubeInfo, kSampledStakes>& sampled) {
    const auto choices = chooser_.choose_for_each_roll({.board = board, .stakes = {}});
    std::array<Efficiencies, kRollCount> efficiencies;
    ChanceSum sum;
    for (const Dice dice : kRolls) {
      const ChosenPlay& choice = choices[dice.index()];
      efficiencies[dice.index()] = estimate(choice.board);
      sum.add(choice.chances.flipped(), dice.weight());
    }
    // The model gets the chances of one roll ahead too, so that the evaluator's errors cancel.
    const Chances chances = sum.over(kThrows);
    const Dice rolled = roll_dice(random_);

    CubeSample& sample = samples_.emplace_back();
    sample.board = array_of(board);
    sample.game = number_;
    auto& steps = steps_.emplace_back();
    for (int i = 0; i < kSampledStakes; ++i) {
      const CubeInfo& stakes = sampled[i];
      sample.states[i] = static_cast<std::uint8_t>(cube_state(stakes));
      const auto reply = [&](Dice dice) {
        const ChosenPlay& choice = choices[dice.index()];
        return chooser_.cube_judge().decide(choice.board, choice.chances, stakes.swapped(),
                                            &efficiencies[dice.index()]);
      };
      double ahead = 0;
      for (const Dice dice : kRolls) {
        ahead -= dice.weight() * reply(dice).best() / kThrows;
      }
      const CubeLadder ladder(chooser_.cube(), stakes);
      const double unit = chooser_.cube().scale(stakes).unit;
      const double dead = ladder.holding(chances, 0);
      sample.live[i] = static_cast<float>((ladder.holding(chances, 1) - dead) / unit);
      sample.found[i] = static_cast<float>((ahead - dead) / unit);
      steps[i] = {.error = (ahead - ladder.holding(chances, own_)) / unit,
                  .doubled = reply(rolled).doubles()};
    }
    own_ = efficiencies[rolled.index()];
    return choices[rolled.index()].board;
  }

  /// A lambda-return, as in self_play.cpp. It ends at a double, which leaves the sampled stakes.
  void add_later_errors() {
    for (std::size_t later = steps_.size(); later-- > 1;) {
      for (int i = 0; i < kSampledStakes; ++i) {
        Step& step = steps_[later - 1][i];
        const double carried = step.doubled ? 0 : -trace_ * steps_[later][kSwapped[i]].error;
        step.error += carried;
        samples_[later - 1].found[i] += static_cast<float>(carried);
      }
    }
  }

  double trace_;
  std::int32_t number_;
  Random random_;
  Chooser chooser_;
  Inference cube_network_;
  Efficiencies own_{};  ///< Of the position that the game has come to.
  std::vector<CubeSample> samples_;
  std::vector<std::array<Step, kSampledStakes>> steps_;
};

}  // namespace

std::vector<CubeSample> cube_samples(const std::shared_ptr<const Network>& network,
                                     const Perceptron& cube, std::span<const GameStart> starts,
                                     const SelfPlay& plan, const Execution& execution) {
  const auto games = play_games<std::vector<CubeSample>>(
      starts, execution, [&]<Game G>(const G& game, const GameStart& start, std::int32_t number) {
        return CubeGame(game.rules(), network, cube, plan, number).play(start.board, start.turns);
      });
  std::vector<CubeSample> all;
  for (const std::vector<CubeSample>& game : games) {
    all.insert(all.end(), game.begin(), game.end());
  }
  return all;
}

}  // namespace nardy
