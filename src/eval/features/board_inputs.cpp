// Input set 1, which weights of format 1 use. It is frozen.
#include "eval/features/basic_features.hpp"

namespace nardy {
namespace {

using namespace features;

constexpr int kSharedInputs = 6;
static_assert(kCheckerInputs + (2 * (kRaceInputs + kContactInputs)) + kSharedInputs ==
              kBoardInputs);

void put_shared(const Board& board, bool contact, Cursor out) {
  const int lead = lead_of(board.mine, board.theirs);
  const int margin = margin_of(board.mine, board.theirs);
  const int race_margin = contact ? 0 : margin;
  out.put(contact, margin + 48, std::clamp(lead, -16, 16) + 16, above(race_margin, 0),
          above(-race_margin, 0), board.mine.all_home() != board.theirs.all_home());
}

}  // namespace

void encode_checkers(const Board& board, std::uint8_t* inputs) {
  put_planes(board.mine.count, &inputs[checker_input(0, kOff, 1)]);
  put_planes(board.theirs.count, &inputs[checker_input(1, kOff, 1)]);
}

template <Game G>
void encode_board(const G& game, const Board& board, std::uint8_t* inputs) {
  if (const int absent = kMaxCheckers - game.rules().checkers; absent > 0) {
    Board full = board;
    full.mine.count[kOff] += absent;
    full.theirs.count[kOff] += absent;
    encode_checkers(full, inputs);
  } else {
    encode_checkers(board, inputs);
  }

  const bool contact = G::in_contact(board);
  std::uint8_t* next = &inputs[kCheckerInputs];
  std::fill(next, inputs + kBoardInputs, 0);
  const auto put_side = [&](const Side& side, const Side& opponent) {
    const RunningSums sums(side);
    put_race(side, sums, Cursor(next));
    if (contact) {
      put_contact(game, side, opponent, sums, Cursor(next + kRaceInputs));
    }
    next += kRaceInputs + kContactInputs;
  };
  put_side(board.mine, board.theirs);
  put_side(board.theirs, board.mine);
  put_shared(board, contact, Cursor(next));
}

template void encode_board(const LongNardy&, const Board&, std::uint8_t*);
template void encode_board(const Backgammon&, const Board&, std::uint8_t*);

}  // namespace nardy
