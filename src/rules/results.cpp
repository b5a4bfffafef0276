#include "rules/results.hpp"

#include "rules/game.hpp"
#include "support/prefetch.hpp"

namespace nardy {
namespace {

/// The change to the opponent from a step, where `targets` are the points on which it would hit.
const Tally& hit_by(Step step, PointSet targets) {
  const auto hits = static_cast<int>(((targets << step.die) >> step.from) & 1U);
  return kHitChanges[Backgammon::facing(step.from - step.die) & -hits];
}

/// No stem has more than `StemSteps`. A missing step changes nothing, so none needs a branch.
template <bool Hits, int StemSteps>
std::uint8_t* write_fans(const Board& board, std::span<const Fan> fans, std::uint8_t* rows) {
  const Tally mine(board.mine);
  const Tally theirs = Tally(board.theirs) + Tally();  // A sum stays in registers.
  const PointSet all_targets = Hits ? Backgammon::facing_set(board.theirs.occupied) : 0;
  for (const auto [stem, die, sources] : fans) {
    Tally mover = mine;
    Tally opponent = theirs;
    PointSet targets = all_targets;
    for (int i = 0; i < StemSteps; ++i) {
      const Play so_far(stem.bits() >> (8 * i));
      mover = mover + kStepChanges[so_far.bits() & 0xFFU];
      if constexpr (Hits) {
        opponent = opponent + hit_by(so_far.last(), targets);
        targets &= ~(only(so_far.last().from) >> so_far.last().die);
      }
    }
    const Tally* const changes = &kStepChanges[Play::none().then({.from = 0, .die = die}).bits()];
    for (const Point source : Each(sources)) {
      const Step step{.from = source, .die = die};
      (Hits ? opponent + hit_by(step, targets) : theirs).write_array(mover + changes[source], rows);
      prefetch_ahead(rows);
      rows += kBoardBytes;
    }
  }
  return rows;
}

}  // namespace

std::uint8_t* write_results(Variant variant, const Board& board, std::span<const Fan> fans,
                            std::uint8_t* rows) {
  // All the plays of a roll have as many steps.
  const bool has_long_stems = !fans.empty() && fans[0].stem.size() > 1;
  if (variant == Variant::kBackgammon) {
    return has_long_stems ? write_fans<true, 3>(board, fans, rows)
                          : write_fans<true, 1>(board, fans, rows);
  }
  return has_long_stems ? write_fans<false, 3>(board, fans, rows)
                        : write_fans<false, 1>(board, fans, rows);
}

}  // namespace nardy
