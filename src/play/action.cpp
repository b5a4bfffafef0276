#include "play/action.hpp"

#include <algorithm>

#include "notation/plays.hpp"
#include "notation/position_id.hpp"

namespace nardy {
namespace {

/// The board after the hops, whatever the rules say, if it is a valid one. Adds to `hits`.
std::optional<Board> forced_board(const Position& position, std::span<const Hop> hops,
                                  PointSet& hits) {
  const Variant variant = position.rules.variant;
  auto [mine, theirs] = sides_of(position.board);
  for (const Hop hop : hops) {
    if (hop.from == kOff) {
      return std::nullopt;
    }
    --mine.count[hop.from];
    ++mine.count[hop.to];
    int& standing = theirs.count[facing(variant, hop.to)];
    if (has_hits(variant) && contains(kTrack, hop.to) && standing == 1) {
      standing = 0;
      ++theirs.count[kBar];
      hits |= only(hop.to);
    }
  }
  if (std::ranges::min(mine.count) < 0) {
    return std::nullopt;
  }
  try {
    return position_of({theirs, mine}, position.rules).board;
  } catch (const InvalidPosition&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<Hop> Action::steps() const { return is_legal() ? steps_of(play) : read_hops(notation); }

void set_play(Action& turn, Play play) {
  turn.play = play;
  turn.notation = play_text(turn.position, play);
  turn.after = turn.position.after(play).board;
}

void set_illegal_play(Action& turn, std::span<const Hop> hops, Reason reason) {
  PointSet hits = 0;
  turn.illegal = reason;
  turn.after = forced_board(turn.position, hops, hits);
  turn.notation = hops_text(hops, turn.after ? hits : 0);
}

}  // namespace nardy
