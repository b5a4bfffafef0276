#include "rules/listed_plays.hpp"

#include <cstring>

#include "rules/results.hpp"
#include "rules/validate.hpp"

namespace nardy {

/// Flattened, so that a board's check, its plays and their writing share their work.
[[gnu::flatten]] void ListedPlays::list(const Rules& rules, const std::uint8_t* boards,
                                        const std::uint8_t* dice, std::size_t first,
                                        std::size_t end, std::int64_t* counts,
                                        std::span<std::uint8_t>& room) {
  rows_.clear();
  fan_count_ = 0;
  PlayList plays;
  with_game(rules, [&]<Game G>(const G& game) {
    for (std::size_t row = first; row < end; ++row) {
      const Board board = board_at(boards, row, game.rules());
      const Dice roll = checked_dice(dice[2 * row], dice[(2 * row) + 1]);
      board.finished() ? plays.clear() : game.generate(board, roll, plays);
      counts[row] = plays.size();
      const PointSet targets = targets_in<G>(board, roll);
      if (const std::size_t bytes = std::size_t{kBoardBytes} * plays.size(); bytes < room.size()) {
        write_results(boards + (row * kBoardBytes), targets, plays.fans(), room.data());
        room = room.subspan(bytes);
      } else {
        room = room.first(0);
        keep(plays.fans(), targets);
      }
    }
  });
  first_ = end - rows_.size();
}

/// The fans must be those of a PlayList, which has more after them.
[[gnu::noinline]] void ListedPlays::keep(std::span<const Fan> fans, PointSet targets) {
  // Nearly every roll has fewer fans than this, and a copy of a fixed size has no branch.
  constexpr std::size_t kUsualFans = 16;
  constexpr std::size_t kGrowth = 1024;
  rows_.push_back({.targets = targets, .fans = static_cast<std::uint32_t>(fans.size())});
  if (fans_.size() < fan_count_ + fans.size() + kUsualFans) {
    fans_.resize(fan_count_ + fans.size() + kGrowth);
  }
  std::memcpy(&fans_[fan_count_], fans.data(), kUsualFans * sizeof(Fan));
  if (fans.size() > kUsualFans) {
    std::memcpy(&fans_[fan_count_], fans.data(), fans.size_bytes());
  }
  fan_count_ += fans.size();
}

void ListedPlays::write(const std::uint8_t* boards, const std::int64_t* offsets,
                        std::uint8_t* results) const {
  boards += first_ * kBoardBytes;
  results += offsets[first_] * kBoardBytes;
  const Fan* fans = fans_.data();
  for (const Row& row : rows_) {
    results = write_results(boards, row.targets, {fans, row.fans}, results);
    boards += kBoardBytes;
    fans += row.fans;
  }
}

}  // namespace nardy
