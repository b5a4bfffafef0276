#include "eval/network/pruning.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

#include "eval/network/logistic.hpp"

namespace nardy {
namespace {

/// The score for one point of equity. Only differences between plays mean anything.
constexpr double kScorePerPoint = 1 << kLogitBits;

// What kernels/play_scores.hpp takes for granted.
static_assert(sizeof(Fan) == 12 && offsetof(Fan, die) == 4 && offsetof(Fan, sources) == 8);
static_assert(Play::none().then({.from = 3, .die = 2}).bits() == ((2 << 5) | 3));
static_assert(checker_input(1, 3, 2) == (6 * 26) + 3 && kPlanes == 5);

}  // namespace

Pruner::Pruner(Variant variant, const PruningNetwork& network)
    : network_(&network), hits_(variant == Variant::kBackgammon) {}

void Pruner::look_at(Query query) {
  const BoardKey key(*query.board);
  if (key == key_) {
    return;
  }
  key_ = key;
  first_fan_.reset();
  targets_ = hits_ ? Backgammon::facing_set(query.board->theirs.blots()) : 0;
  LineMemory& memory = memories_[query.line];
  Accumulator& accumulator = memory[memory.guess_mover(*query.board)];
  accumulator.prefetch();
  encode_checkers(*query.board, inputs_.data());
  const SparseLayer layer = network_->first.view();
  const Update update = accumulator.update_to(layer, inputs_.data());
  tier_->activate(layer, &update, 1, 1, sums_.data());
}

std::span<const ScoredPlay> Pruner::score(Query query, const PlayList& plays) {
  look_at(query);
  if (std::exchange(first_fan_, plays.fans()[0]) != plays.fans()[0]) {
    best_two_ =
        tier_->score({.rows = network_->first.view().rows, .output = network_->output.data()},
                     {.sums = sums_.data(),
                      .counts = query.board->mine.count.data(),
                      .targets = targets_,
                      .on_bar = query.board->theirs.count[kBar],
                      .fans = plays.fans().data(),
                      .fan_count = plays.fans().size()},
                     scored_.data());
  }
  return std::span(scored_).first(plays.size());
}

void Pruner::shortlist(Query query, const PlayList& plays, PruneLimits limits,
                       std::vector<Play>& kept) {
  const std::span<const ScoredPlay> scored = score(query, plays);
  const auto keep = [&](ScoredPlay play) { kept.emplace_back(static_cast<std::uint32_t>(play)); };
  const std::int64_t floor =
      score_of(best_two_.first) - static_cast<std::int64_t>(limits.margin * kScorePerPoint);
  const bool has_rival = scored.size() > 1 && score_of(best_two_.second) >= floor;
  if (!has_rival || limits.plays <= 2) {
    keep(best_two_.first);
    if (has_rival && limits.plays == 2) {
      keep(best_two_.second);
    }
    return;
  }

  std::size_t count = 0;
  for (const ScoredPlay play : scored) {
    survivors_[count] = play;
    count += static_cast<std::size_t>(score_of(play) >= floor);
  }
  if (count <= limits.plays) {
    std::for_each_n(survivors_.begin(), count, keep);
    return;
  }
  // An insertion sort whose inner loop is always as long, and has no branch.
  const std::span best = std::span(best_).first(limits.plays);
  std::ranges::fill(best, std::numeric_limits<ScoredPlay>::min());
  for (ScoredPlay survivor : std::span(survivors_).first(count)) {
    for (ScoredPlay& place : best) {
      const ScoredPlay exchange = (place ^ survivor) & -static_cast<ScoredPlay>(survivor > place);
      place ^= exchange;
      survivor ^= exchange;
    }
  }
  std::ranges::for_each(best, keep);
}

}  // namespace nardy
