// Judges through a function of the user's, on board arrays.
#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "eval/evaluator.hpp"
#include "rules/any_game.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

class ExternalEvaluator final : public Evaluator {
 public:
  ExternalEvaluator(const Rules& rules, std::shared_ptr<const BatchFunction> function)
      : game_(rules), function_(std::move(function)) {}

  void evaluate(std::span<const Query> queries, std::span<Chances> chances) override {
    arrays_.resize(std::max(arrays_.size(), queries.size() * kBoardBytes));
    std::size_t running = 0;
    for (const Query& query : queries) {
      query.board->to_array(&arrays_[running * kBoardBytes]);
      running += static_cast<std::size_t>(!query.board->finished());
    }
    answers_.resize(running * kChanceCount);
    if (running > 0) {
      (*function_)(arrays_.data(), running, answers_.data());
      check_answers();
    }
    const float* answer = answers_.data();
    std::ranges::transform(queries, chances.begin(), [&](const Query& query) {
      const Board& board = *query.board;
      return board.finished() ? Chances::certain(game_.outcome(board))
                              : Chances::from_array(std::exchange(answer, answer + kChanceCount));
    });
  }

 private:
  void check_answers() {
    constexpr float kRounding = 1e-3F;  // Of a model that works in half precision.
    const auto bad = std::ranges::find_if(
        answers_, [](float value) { return !(value >= -kRounding && value <= 1 + kRounding); });
    if (bad != answers_.end()) {
      const auto at = bad - answers_.begin();
      throw InvalidArgument("bad_evaluator",
                            "the evaluator returned {value} in row {row}, column {column}; it must "
                            "return probabilities, so put logits through a sigmoid",
                            {{"value", std::isnan(*bad) ? "NaN" : std::to_string(*bad)},
                             {"row", at / kChanceCount},
                             {"column", at % kChanceCount}});
    }
    for (float& answer : answers_) {
      answer = std::clamp(answer, 0.0F, 1.0F);
    }
  }

  AnyGame game_;
  std::shared_ptr<const BatchFunction> function_;
  std::vector<std::uint8_t> arrays_;
  std::vector<float> answers_;
};

}  // namespace

Model external_model(BatchFunction function) {
  auto shared = std::make_shared<const BatchFunction>(std::move(function));
  const auto make = [shared](const Rules& rules, std::size_t /*cache_slots*/) {
    return std::make_unique<ExternalEvaluator>(rules, shared);
  };
  return {.make = make, .turns_at_once = 1024};
}

}  // namespace nardy
