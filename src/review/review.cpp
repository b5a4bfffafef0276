#include "review/review.hpp"

#include <algorithm>

#include "engine/doubt.hpp"
#include "eval/features/inputs.hpp"
#include "rules/game.hpp"

namespace nardy::review {
namespace {

constexpr double kRateScale = 500;
constexpr int kOpeningTurns = 8;

}  // namespace

std::optional<Grade> grade_of(double rated_loss) {
  if (rated_loss < kErrorLoss) {
    return std::nullopt;
  }
  return rated_loss >= kBlunderLoss ? Grade::kBlunder : Grade::kError;
}

std::optional<Grade> Decision::grade() const {
  return counted ? grade_of(rated_loss()) : std::nullopt;
}

Phase phase_of(const Position& position, int turn) {
  if (position.board.mine.all_home()) {
    return Phase::kBearOff;
  }
  switch (with_game(position.rules,
                    [&]<Game G>(const G&) { return nardy::phase_of<G>(position.board); })) {
    case nardy::Phase::kBlocked: return Phase::kBlock;
    case nardy::Phase::kRace: return Phase::kRace;
    default: return turn < kOpeningTurns ? Phase::kOpening : Phase::kMiddle;
  }
}

std::string job_name(int depth, bool deep) {
  return "review/" + std::to_string(depth) + (deep ? "/deep" : "");
}

std::optional<double> error_rate(double loss, std::int64_t decisions) {
  if (decisions == 0) {
    return std::nullopt;
  }
  return kRateScale * loss / static_cast<double>(decisions);
}

void Totals::add(const Decision& decision) {
  luck += decision.luck.value_or(0);
  if (!decision.counted) {
    return;
  }
  const bool is_play = decision.kind == Kind::kPlay;
  ++(is_play ? plays : cube_decisions);
  (is_play ? play_loss : cube_loss) += decision.rated_loss();
  if (const std::optional<Grade> grade = decision.grade()) {
    ++(grade == Grade::kBlunder ? blunders : errors);
  }
}

Totals& Totals::operator+=(const Totals& other) {
  plays += other.plays;
  play_loss += other.play_loss;
  cube_decisions += other.cube_decisions;
  cube_loss += other.cube_loss;
  errors += other.errors;
  blunders += other.blunders;
  luck += other.luck;
  return *this;
}

Totals totals_of(std::span<const GameReview> games, int seat) {
  Totals totals;
  for (const GameReview& game : games) {
    for (const Decision& decision : game.decisions) {
      if (decision.player == seat) {
        totals.add(decision);
      }
    }
  }
  return totals;
}

std::vector<const Decision*> mistakes_of(std::span<const GameReview> games, int seat,
                                         std::size_t most) {
  std::vector<const Decision*> mistakes;
  for (const GameReview& game : games) {
    for (const Decision& decision : game.decisions) {
      if (decision.player == seat && decision.grade()) {
        mistakes.push_back(&decision);
      }
    }
  }
  std::ranges::stable_sort(mistakes, std::greater(), &Decision::rated_loss);
  mistakes.resize(std::min(mistakes.size(), most));
  return mistakes;
}

}  // namespace nardy::review
