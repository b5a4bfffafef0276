#include "eval/network/pruning.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "eval/network/logistic.hpp"

namespace nardy {
namespace {

/// The score for one point of equity. Only differences between plays mean anything.
constexpr double kScorePerPoint = 1 << kLogitBits;

/// The row of the nth checker on point 0 of the side on roll.
constexpr auto kRowOfNth = [] {
  std::array<std::uint16_t, kMaxCheckers + 2> rows{};
  for (int nth = 1; nth <= kMaxCheckers + 1; ++nth) {
    rows[nth] = static_cast<std::uint16_t>(checker_input(0, kOff, nth));
  }
  return rows;
}();

RowSwap moving(const Counts& count, Point from, Point to) {
  return {.removed = static_cast<std::uint16_t>(kRowOfNth[count[from]] + from),
          .added = static_cast<std::uint16_t>(kRowOfNth[count[to] + 1] + to)};
}

RowSwap hitting(Point point, int on_bar) {
  return {.removed = static_cast<std::uint16_t>(checker_input(1, Backgammon::facing(point), 1)),
          .added = static_cast<std::uint16_t>(checker_input(1, kBar, on_bar + 1))};
}

}  // namespace

Pruner::Pruner(Variant variant, const PruningNetwork& network)
    : network_(&network), hits_(variant == Variant::kBackgammon) {}

void Pruner::look_at(Query query) {
  const BoardKey key(*query.board);
  if (key == key_) {
    return;
  }
  key_ = key;
  scored_.reset();
  LineMemory& memory = memories_[query.line];
  Accumulator& accumulator = memory[memory.guess_mover(*query.board)];
  accumulator.prefetch();
  encode_checkers(*query.board, inputs_.data());
  sums_ = accumulator.update(*tier_, network_->first, inputs_.data());
}

template <bool kHits>
void Pruner::score_fans(const Board& board, const PlayList& plays) {
  const PruningLayers layers{.rows = network_->first.rows.data(),
                             .output = network_->output.data()};
  const PointSet all_targets = kHits ? Backgammon::facing_set(board.theirs.blots()) : 0;
  std::size_t first = 0;
  for (const Fan& fan : plays.fans()) {
    Counts count = board.mine.count;
    PointSet targets = all_targets;
    int on_bar = board.theirs.count[kBar];

    std::array<RowSwap, 7> stem;  // Three steps, and a hit for each of four.
    int stem_count = 0;
    fan.stem.for_each_step([&](Step step) {
      const Point to = step.to();
      stem[stem_count++] = moving(count, step.from, to);
      --count[step.from];
      ++count[to];
      if (kHits && contains(targets, to)) {
        stem[stem_count++] = hitting(to, on_bar++);
        targets ^= only(to);
      }
    });

    std::array<RowSwap, kMaxCheckers> ends;
    int end_count = 0;
    for (const Point source : Each(fan.sources)) {
      plays_[first + end_count] = fan.play(source);
      ends[end_count++] = moving(count, source, std::max(source - fan.die, kOff));
    }
    std::int32_t* const scores = &scores_[first];
    tier_->score(layers, sums_, stem.data(), stem_count, ends.data(), end_count, scores);
    first += end_count;

    // A last step that hits is rare enough to be scored again by itself.
    for (const Point source : Each(fan.sources & (targets << fan.die))) {
      const int end = size_of(fan.sources & below(source));
      stem[stem_count] = hitting(source - fan.die, on_bar);
      tier_->score(layers, sums_, stem.data(), stem_count + 1, &ends[end], 1, scores + end);
    }
  }
}

std::span<const std::int32_t> Pruner::score(Query query, const PlayList& plays) {
  look_at(query);
  if (std::exchange(scored_, plays.fans()[0]) != plays.fans()[0]) {
    hits_ ? score_fans<true>(*query.board, plays) : score_fans<false>(*query.board, plays);
  }
  return std::span(scores_).first(plays.size());
}

void Pruner::shortlist(Query query, const PlayList& plays, PruneLimits limits,
                       std::vector<Play>& kept) {
  const std::span<const std::int32_t> scores = score(query, plays);
  const std::int64_t floor =
      std::ranges::max(scores) - static_cast<std::int64_t>(limits.margin * kScorePerPoint);

  // Score and play share a word, so that the order is total and the same everywhere.
  std::size_t count = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    survivors_[count] = (std::int64_t{scores[i]} << 32) | plays_[i].bits();
    count += static_cast<std::size_t>(scores[i] >= floor);
  }
  if (count > limits.plays) {
    // An insertion sort whose inner loop is always as long, and has no branch.
    std::fill_n(best_.begin(), limits.plays, std::numeric_limits<std::int64_t>::min());
    for (std::int64_t survivor : std::span(survivors_).first(count)) {
      for (std::int64_t& best : std::span(best_).first(limits.plays)) {
        const std::int64_t both = best ^ survivor;
        best = std::max(best, survivor);
        survivor = both ^ best;
      }
    }
    std::copy_n(best_.begin(), limits.plays, survivors_.begin());
    count = limits.plays;
  }
  for (std::size_t i = 0; i < count; ++i) {
    kept.emplace_back(static_cast<std::uint32_t>(survivors_[i]));
  }
}

}  // namespace nardy
