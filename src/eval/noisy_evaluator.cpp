// A weaker player: another's judgement, misread by an amount that each board fixes.
#include <algorithm>
#include <utility>

#include "eval/board_key.hpp"
#include "eval/evaluator.hpp"
#include "support/random.hpp"

namespace nardy {
namespace {

/// Nearly normal, with a variance of 1.
double error_of(const Board& board) {
  Random random(BoardKey(board).hash());
  double sum = 0;
  for (int i = 0; i < 3; ++i) {
    sum += random.unit();
  }
  return (2 * sum) - 3;
}

class NoisyEvaluator final : public Evaluator {
 public:
  NoisyEvaluator(std::unique_ptr<Evaluator> judge, double noise)
      : judge_(std::move(judge)), noise_(noise) {}

  void evaluate(std::span<const Query> queries, std::span<Chances> chances) override {
    judge_->evaluate(queries, chances);
    for (std::size_t i = 0; i < queries.size(); ++i) {
      misjudge(chances[i], noise_ * error_of(*queries[i].board));
    }
  }

 private:
  /// The error shrinks as the game is decided, so that no won game is thrown away at random.
  static void misjudge(Chances& chances, double error) {
    const double win = chances.win;
    if (win <= 0 || win >= 1) {
      return;
    }
    const double seen = std::clamp(win + (error * 2 * win * (1 - win)), win / 8, (7 + win) / 8);
    const auto wins = static_cast<float>(seen / win);
    const auto losses = static_cast<float>((1 - seen) / (1 - win));
    chances = {.win = static_cast<float>(seen),
               .win_gammon = chances.win_gammon * wins,
               .win_backgammon = chances.win_backgammon * wins,
               .lose_gammon = chances.lose_gammon * losses,
               .lose_backgammon = chances.lose_backgammon * losses};
  }

  std::unique_ptr<Evaluator> judge_;
  double noise_;
};

}  // namespace

Model noisy_model(Model judge, double noise) {
  const Behaviour behaviour = judge.behaviour;
  return {.make =
              [judge = std::move(judge), noise](const Rules& rules, std::size_t cache_slots) {
                return std::make_unique<NoisyEvaluator>(judge.make(rules, cache_slots), noise);
              },
          .behaviour = behaviour};
}

}  // namespace nardy
