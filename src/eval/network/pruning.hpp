// The small network that ranks all plays of a roll, so that the large one need judge only a few.
#pragma once

#include <array>
#include <span>

#include "eval/network/logistic.hpp"
#include "eval/network/network.hpp"

namespace nardy {

/// The pruning network's score for one point of equity. Only differences between plays mean
/// anything.
inline constexpr double kScorePerPoint = 1 << kLogitBits;

/// It sees only the checkers, from the mover's side, so that a step is exactly two rows.
template <Game G>
class Pruner {
 public:
  explicit Pruner(const PruningNetwork& network)
      : tier_(&kernels()),
        layers_{.rows = network.first.rows.data(), .output = network.output.data()},
        accumulator_(network.first) {}

  /// A score for each play, in the order of the list. Valid until the next call. The turn must
  /// not be a lost one.
  std::span<const std::int32_t> score(const Board& board, const PlayList& plays) {
    if (sums_ == nullptr || board != board_) {
      board_ = board;
      encode_checkers(board, inputs_.data());
      sums_ = accumulator_.update(*tier_, inputs_.data());
      targets_ = G::kHits ? G::facing_set(board.theirs.blots()) : 0;
    }
    std::int32_t* next = scores_.data();
    for (const Fan& fan : plays.fans()) {
      next = score_fan(fan, next);
    }
    return {scores_.data(), next};
  }

 private:
  static RowSwap swap(int row, Point from, int on_from, Point to, int on_to) {
    return {.removed = static_cast<std::uint16_t>(checker_input(row, from, on_from)),
            .added = static_cast<std::uint16_t>(checker_input(row, to, on_to + 1))};
  }

  std::int32_t* score_fan(const Fan& fan, std::int32_t* scores) const {
    Counts count = board_.mine.count;
    PointSet targets = targets_;
    int on_bar = board_.theirs.count[kBar];
    const auto moving = [&](Step step) {
      return swap(0, step.from, count[step.from], step.to(), count[step.to()]);
    };
    const auto hitting = [&](Point point) { return swap(1, G::facing(point), 1, kBar, on_bar); };

    std::array<RowSwap, 7> stem;  // Three steps, and a hit for each of four.
    int stem_count = 0;
    fan.stem.for_each_step([&](Step step) {
      stem[stem_count++] = moving(step);
      --count[step.from];
      ++count[step.to()];
      if (G::kHits && contains(targets, step.to())) {
        stem[stem_count++] = hitting(step.to());
        targets ^= only(step.to());
        ++on_bar;
      }
    });

    std::array<RowSwap, kMaxCheckers> ends;
    int end_count = 0;
    for (const Point source : Each(fan.sources)) {
      ends[end_count++] = moving({.from = source, .die = fan.die});
    }
    tier_->score(layers_, sums_, stem.data(), stem_count, ends.data(), end_count, scores);

    // A last step that hits is rare enough to be scored again by itself.
    for (const Point source : Each(fan.sources & (targets << fan.die))) {
      const int end = size_of(fan.sources & below(source));
      stem[stem_count] = hitting(source - fan.die);
      tier_->score(layers_, sums_, stem.data(), stem_count + 1, &ends[end], 1, scores + end);
    }
    return scores + end_count;
  }

  const Kernels* tier_;
  PruningLayers layers_;
  Accumulator accumulator_;
  std::array<std::uint8_t, kMostInputs> inputs_{};
  Board board_;
  PointSet targets_ = 0;
  const std::int16_t* sums_ = nullptr;
  std::array<std::int32_t, kMaxPlays> scores_;
};

}  // namespace nardy
