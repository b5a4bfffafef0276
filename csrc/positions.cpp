// Single positions, as their 52 bytes, and their plays, as Play::bits().
#include <pybind11/stl.h>

#include <tuple>
#include <vector>

#include "convert.hpp"
#include "rules/game.hpp"
#include "rules/move_in_progress.hpp"
#include "rules/perft.hpp"

namespace nardy::python {
namespace {

py::bytes board_after(const py::bytes& bytes, const Rules& rules, std::uint32_t bits) {
  return with_game(
      rules, [&]<Game G>(const G&) { return bytes_of(after<G>(board_of(bytes), Play(bits))); });
}

int outcome_of(const py::bytes& bytes, const Rules& rules) {
  return with_game(rules, [&]<Game G>(const G&) { return outcome<G>(board_of(bytes)); });
}

void check_board(const py::bytes& bytes, const Rules& rules) {
  std::array<std::uint8_t, kBoardBytes> array{};
  board_of(bytes).to_array(array.data());
  checked_board(array.data(), rules);
}

/// (board, next steps, dice left, the play once it is complete).
auto play_named_steps(const Position& position, Dice dice,
                      const std::vector<std::pair<Point, Point>>& named) {
  std::vector<Hop> hops(named.size());
  std::ranges::transform(named, hops.begin(),
                         [](auto step) { return Hop{.from = step.first, .to = step.second}; });
  const MoveInProgress move = play_steps(position.rules, position.board, dice, hops);
  std::vector<std::pair<Point, Point>> next(move.next.size());
  std::ranges::transform(move.next, next.begin(),
                         [](Step step) { return std::pair(step.from, step.to()); });
  return std::tuple(bytes_of(move.board), next, move.unplayed, move.verdict.legal_play().bits());
}

std::uint64_t count_leaves(const py::bytes& bytes, const Rules& rules, int depth, int threads) {
  const Board board = board_of(bytes);
  const GilReleased released;
  return perft(rules, board, depth, interruptible(threads));
}

}  // namespace

void bind_positions(py::module_& module) {
  module.attr("MAX_PERFT_DEPTH") = kMaxPerftDepth;
  module.def("checked_dice", [](Dice dice) { return dice; });
  module.def("start_board", [](const Rules& rules) { return bytes_of(start_board(rules)); });
  module.def("check_board", check_board);
  module.def("board_after", board_after);
  module.def("outcome", outcome_of);
  module.def("hits", [](const Position& position, std::uint32_t bits) {
    return position.hits(Play(bits));
  });
  module.def("play_steps", play_named_steps);
  module.def("perft", count_leaves);
}

}  // namespace nardy::python
