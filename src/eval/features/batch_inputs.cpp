// Input set 2 for many boards, by the vector kernels.
#include <array>
#include <cstring>

#include "eval/features/feature_table.hpp"
#include "eval/features/race_lead.hpp"

namespace nardy {
namespace {

/// Fewer boards than this are quicker one at a time.
constexpr std::size_t kFewestBoards = 5;

void record(const Side& side, const Side& opponent, bool contact, SideRecord& out) {
  std::memcpy(&out, side.count.data(), kColumns);
  out.quarter_pips = static_cast<std::uint8_t>(side.pips / 4);
  out.margin = static_cast<std::uint8_t>(features::margin_of(side, opponent) + 48);
  out.lead = static_cast<std::uint8_t>(std::clamp(features::lead_of(side, opponent), -16, 16) + 16);
  out.contact = static_cast<std::uint8_t>(contact);
  out.padding = 0;
}

template <Game G>
void encode_all(const G& game, std::span<const Board* const> boards, std::uint8_t* inputs) {
  const Kernels& tier = kernels();
  const auto rules = rule_inputs(game.rules());
  const SideEncoding encoding{
      .is_backgammon = G::kVariant == Variant::kBackgammon,
      .rule_inputs = rules.data(),
      .limits = features::kLimits[static_cast<std::size_t>(G::kVariant)].data()};
  while (tier.encode != nullptr && boards.size() >= kFewestBoards) {
    const std::size_t count = std::min(boards.size(), tier.sides_at_once / 2);
    std::array<SideRecord, 2 * kMostBoardsEncoded> sides;
    std::fill(sides.begin() + (2 * count), sides.begin() + tier.sides_at_once, SideRecord{});
    for (std::size_t i = 0; i < count; ++i) {
      const Board& board = *boards[i];
      const bool contact = G::in_contact(board);
      record(board.mine, board.theirs, contact, sides[2 * i]);
      record(board.theirs, board.mine, contact, sides[(2 * i) + 1]);
    }
    tier.encode(encoding, sides.data(), inputs);
    boards = boards.subspan(count);
    inputs += 2 * count * kSideInputs;
  }
  for (const Board* board : boards) {
    encode_sides(game, *board, inputs);
    inputs += 2 * kSideInputs;
  }
}

}  // namespace

void encode_batch(const Rules& rules, std::span<const Board* const> boards, std::uint8_t* inputs) {
  with_game(rules, [&](const auto& game) { encode_all(game, boards, inputs); });
}

}  // namespace nardy
