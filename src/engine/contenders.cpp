#include "engine/contenders.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "engine/doubt.hpp"

namespace nardy {
namespace {

/// Up to six that are close to the best, and at least two.
std::size_t count_close(std::span<const RankedMove> moves) {
  constexpr std::size_t kMost = 6;
  constexpr double kClose = 0.06;
  std::size_t count = std::min(moves.size(), kMost);
  while (count > 2 && moves[count - 1].loss > kClose) {
    --count;
  }
  return count;
}

}  // namespace

Contenders::Contenders(std::vector<RankedMove> moves, const Request& request,
                       const Settings& settings)
    : moves_(std::move(moves)) {
  const auto admit = [&](std::vector<RankedMove>::iterator move) {
    if (move != moves_.end()) {
      std::rotate(moves_.begin() + count_++, move, move + 1);
    }
  };
  for (const Board& result : request.contenders) {
    admit(std::ranges::find(moves_.begin() + count_, moves_.end(), result, &RankedMove::result));
  }
  if (request.contenders.empty()) {
    const bool is_choosy = settings.policy == Policy::kNetwork && settings.filter != Filter::kNone;
    const std::size_t usual = is_choosy ? count_close(moves_) : moves_.size();
    count_ =
        std::min<std::size_t>(settings.contenders > 0 ? settings.contenders : usual, moves_.size());
  }
  for (auto move = moves_.begin() + count_; move != moves_.end(); ++move) {
    if (std::ranges::find(request.included, move->result) != request.included.end()) {
      admit(move);
    }
  }
}

std::vector<Candidate> Contenders::candidates() const {
  std::vector<Candidate> candidates;
  for (const RankedMove& move : std::span(moves_).first(count_)) {
    candidates.push_back({.board = move.result, .opponent_on_roll = true});
  }
  return candidates;
}

std::vector<RankedMove> Contenders::rank(const Job& job, const Comparison& comparison) const {
  std::vector<std::size_t> order(count_);
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
    return std::tuple(comparison.trials(i) == comparison.totals().most_trials(),
                      comparison.equity(i).value, moves_[i].result.theirs.off());
  });

  const Reporter reporter(job, comparison);
  std::vector<RankedMove> ranked = moves_;
  for (std::size_t place = 0; place < count_; ++place) {
    RankedMove& move = ranked[place] = moves_[order[place]];
    move.evaluation = reporter.evaluation(comparison, order[place]);
    move.depth = job.player.depth;
    move.loss_error = comparison.lead(order[0], order[place]).error;
  }
  for (RankedMove& move : ranked) {
    move.loss = std::max(ranked[0].evaluation.equity - move.evaluation.equity, 0.0);
    move.loss_uncertainty.reset();
  }
  mark_doubts(ranked);
  return ranked;
}

}  // namespace nardy
