#include "search/cube_judge.hpp"

#include <algorithm>

#include "eval/endings/endings.hpp"
#include "eval/network/inference.hpp"
#include "search/cube_solver.hpp"

namespace nardy {

CubeJudge::CubeJudge(const Rules& rules, const Model& model)
    : game_(rules),
      model_(MatchTable::of(rules.variant, model.behaviour)),
      network_(methods_of(model.behaviour).studies_cube ? model.cube_network : nullptr),
      solves_(methods_of(model.behaviour).studies_cube && model.has_tables) {}

CubeJudge::~CubeJudge() = default;

std::span<const Efficiencies* const> CubeJudge::efficiencies(std::span<const Node> nodes) {
  answers_.assign(nodes.size(), nullptr);
  queries_.clear();
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].stakes.has_cube && estimates(nodes[i].stakes) && !nodes[i].board.finished()) {
      estimates_.resize(std::max(estimates_.size(), nodes.size()));
      answers_[i] = &estimates_[queries_.size()];
      queries_.push_back(nodes[i].query());
    }
  }
  if (queries_.empty()) {
    return answers_;
  }
  if (!inference_) {
    const Rules& rules = game_.rules();
    inference_ = std::make_unique<Inference>(rules, std::span(&network_(rules.variant), 1));
  }
  const std::int32_t* const logits = inference_->run(queries_);
  for (std::size_t i = 0; i < queries_.size(); ++i) {
    estimates_[i] = Efficiencies::from(logits + (i * inference_->stride()));
  }
  return answers_;
}

double CubeJudge::holding(const Board& board, const Chances& chances, const CubeInfo& stakes,
                          const Efficiencies* efficiencies) {
  if (!stakes.has_cube) {
    return chances.equity();
  }
  if (board.finished()) {
    return model_.payoff(stakes, game_.outcome(board));
  }
  return efficiencies != nullptr ? ladder(stakes).holding(chances, *efficiencies)
                                 : ladder(stakes).holding(chances, usual_efficiency(board));
}

CubeValues CubeJudge::decide(const Board& board, const Chances& chances, const CubeInfo& stakes,
                             const Efficiencies* efficiencies) {
  if (!stakes.has_cube || board.finished()) {
    return {.no_double = holding(board, chances, stakes, nullptr)};
  }
  return efficiencies != nullptr ? ladder(stakes).decide(chances, *efficiencies)
                                 : ladder(stakes).decide(chances, usual_efficiency(board));
}

double CubeJudge::least_value(const Board& board, const Chances& chances, const CubeInfo& stakes) {
  return board.finished() ? holding(board, chances, stakes, nullptr)
                          : ladder(stakes).least_holding(chances);
}

std::optional<CubeValues> CubeJudge::solve(const Board& board, const CubeInfo& stakes) {
  if (!solves_ || !stakes.has_cube || board.finished() || !is_solved(game_.rules(), board)) {
    return std::nullopt;
  }
  if (!solver_) {
    solver_ = std::make_unique<CubeSolver>(game_.rules(), model_);
  }
  return solver_->decide(board, stakes);
}

/// A search meets a dozen stakes, and nearly always the same as a moment ago.
const CubeLadder& CubeJudge::ladder(const CubeInfo& stakes) {
  constexpr std::size_t kMostLadders = 48;
  if (last_ladder_ < ladders_.size() && ladders_[last_ladder_].stakes() == stakes) {
    return ladders_[last_ladder_];
  }
  last_ladder_ = std::ranges::find(ladders_, stakes, &CubeLadder::stakes) - ladders_.begin();
  if (last_ladder_ == kMostLadders) {
    ladders_.clear();
    last_ladder_ = 0;
  }
  return last_ladder_ < ladders_.size() ? ladders_[last_ladder_]
                                        : ladders_.emplace_back(model_, stakes);
}

/// One figure for all positions with contact. Races swing more from turn to turn as they shorten.
double CubeJudge::usual_efficiency(const Board& board) const {
  return game_.in_contact(board) ? model_.traits().efficiency
                                 : std::clamp(0.55 + (board.mine.pips / 800.0), 0.6, 0.7);
}

}  // namespace nardy
