// Single positions, as their 52 bytes, and their plays, as Play::bits().
#include <pybind11/stl.h>

#include <optional>
#include <tuple>
#include <vector>

#include "convert.hpp"
#include "rules/game.hpp"
#include "rules/legality.hpp"
#include "rules/perft.hpp"

namespace nardy::python {
namespace {

/// 0, which is no face, for whatever is not an integer. Leaves no Python error set.
std::int64_t face_of(const py::object& item) {
  if (!item || PyBool_Check(item.ptr())) {
    PyErr_Clear();
    return 0;
  }
  const Py_ssize_t face = PyNumber_AsSsize_t(item.ptr(), nullptr);
  if (face < 0) {
    PyErr_Clear();
  }
  return face;
}

/// Any sequence of two integers. This is on the path of every legal_moves call.
Dice dice_of(py::handle dice) {
  const auto face = [&](Py_ssize_t index) {
    return face_of(py::reinterpret_steal<py::object>(PySequence_GetItem(dice.ptr(), index)));
  };
  if (PySequence_Size(dice.ptr()) == 2) {
    const std::int64_t first = face(0);
    const std::int64_t second = face(1);
    if (std::min(first, second) >= 1 && std::max(first, second) <= kFaces) {
      return checked_dice(first, second);
    }
  }
  PyErr_Clear();
  throw InvalidArgument("dice must be two integers from 1 to 6, such as (6, 5), not " +
                        py::repr(dice).cast<std::string>());
}

/// The plays as packed uint32, so that no Python object is made for any of them.
py::bytes legal_plays(const py::bytes& bytes, const Rules& rules, py::handle roll) {
  const Dice dice = dice_of(roll);
  const Board board = board_of(bytes);
  PlayList plays;
  if (!board.finished()) {
    with_game(rules, [&](const auto& game) { game.generate(board, dice, plays); });
  }
  py::bytes packed(nullptr, plays.size() * sizeof(Play));
  char* out = PyBytes_AS_STRING(packed.ptr());
  plays.for_each([&](Play play) {
    std::memcpy(out, &play, sizeof play);
    out += sizeof play;
  });
  return packed;
}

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

auto judge_hops(const py::bytes& bytes, const Rules& rules, py::handle roll,
                const std::vector<std::tuple<Point, Point, bool>>& written) {
  std::vector<Hop> hops;
  hops.reserve(written.size());
  for (const auto& [from, to, marked] : written) {
    hops.push_back({.from = from, .to = to, .marked = marked});
  }
  const Verdict verdict = judge(rules, board_of(bytes), dice_of(roll), hops);
  const auto rival = verdict.rival ? std::optional(verdict.rival->bits()) : std::nullopt;
  return std::tuple(name_of(verdict.reason), verdict.message, verdict.play.bits(), rival);
}

std::uint64_t count_leaves(const py::bytes& bytes, const Rules& rules, int depth, int threads) {
  const Board board = board_of(bytes);
  const GilReleased released;
  return perft(rules, board, depth, interruptible(threads));
}

}  // namespace

void bind_positions(py::module_& module) {
  module.attr("MAX_PERFT_DEPTH") = kMaxPerftDepth;
  module.def("checked_dice", [](py::handle roll) {
    const Dice dice = dice_of(roll);
    return std::pair(dice.high, dice.low);
  });
  module.def("start_board", [](const Rules& rules) { return bytes_of(start_board(rules)); });
  module.def("check_board", check_board);
  module.def("legal_plays", legal_plays);
  module.def("board_after", board_after);
  module.def("outcome", outcome_of);
  module.def("judge", judge_hops);
  module.def("perft", count_leaves);
}

}  // namespace nardy::python
