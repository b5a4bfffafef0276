// Arguments as the bindings take them from Python.
#pragma once

#include <pybind11/numpy.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bindings.hpp"
#include "gil.hpp"
#include "rules/position.hpp"
#include "rules/validate.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

namespace nardy::python {

/// uint8[N, 2, 26] boards or uint8[N, 2] dice. The Python layer has checked the shape.
using ByteArray = py::array_t<std::uint8_t, py::array::c_style>;

/// A Position's 52 bytes, which were validated when it was made.
inline Board board_of(std::string_view bytes) {
  if (bytes.size() != kBoardBytes) {
    throw InvalidArgument("wrong_shape", "a board has 52 bytes");
  }
  return Board::from_array(reinterpret_cast<const std::uint8_t*>(bytes.data()));
}

inline py::bytes bytes_of(const Board& board) {
  std::array<std::uint8_t, kBoardBytes> array{};
  board.to_array(array.data());
  return {reinterpret_cast<const char*>(array.data()), array.size()};
}

/// 0, which is no face, for whatever is not an integer. Leaves no Python error set.
inline std::int64_t face_of(const py::object& item) {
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
inline Dice dice_of(py::handle dice) {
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
  throw InvalidArgument("bad_dice", "dice must be two integers from 1 to 6, such as (6, 5), not " +
                                        py::repr(dice).cast<std::string>());
}

/// Runs on `threads` threads, stops on Ctrl-C, and calls `progress(done)` unless it is None.
/// `progress` must outlive the call, which is to be made without the GIL.
inline Execution interruptible(int threads, py::handle progress = {}) {
  return {.threads = threads, .heartbeat = [progress](std::size_t done) {
            const GilHeld gil;
            if (PyErr_CheckSignals() != 0) {
              throw py::error_already_set();
            }
            if (progress && !progress.is_none()) {
              call(progress, py::int_(done));
            }
          }};
}

}  // namespace nardy::python

/// A pair of faces, the larger first when it is handed out.
template <>
struct pybind11::detail::type_caster<nardy::Dice> {
  PYBIND11_TYPE_CASTER(nardy::Dice, const_name("tuple[int, int]"));

  bool load(handle source, bool /*convert*/) {
    value = nardy::python::dice_of(source);
    return true;
  }

  static handle cast(nardy::Dice dice, return_value_policy /*policy*/, handle /*parent*/) {
    return make_tuple(dice.high, dice.low).release();
  }
};

/// A pair of a board's 52 bytes and its rules.
template <>
struct pybind11::detail::type_caster<nardy::Position> {
  PYBIND11_TYPE_CASTER(nardy::Position, const_name("tuple[bytes, Rules]"));

  bool load(handle source, bool /*convert*/) {
    const auto [board, rules] = source.cast<std::pair<bytes, nardy::Rules>>();
    value = {.rules = rules, .board = nardy::python::board_of(board)};
    return true;
  }

  static handle cast(const nardy::Position& position, return_value_policy /*policy*/,
                     handle /*parent*/) {
    return make_tuple(nardy::python::bytes_of(position.board), nardy::Rules(position.rules))
        .release();
  }
};
