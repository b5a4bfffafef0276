// Arguments as the bindings take them from Python.
#pragma once

#include <pybind11/numpy.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "bindings.hpp"
#include "gil.hpp"
#include "rules/error.hpp"
#include "rules/validate.hpp"
#include "support/parallel.hpp"

namespace nardy::python {

/// uint8[N, 2, 26] boards or uint8[N, 2] dice. The Python layer has checked the shape.
using ByteArray = py::array_t<std::uint8_t, py::array::c_style>;

/// A Position's 52 bytes, which were validated when it was made.
inline Board board_of(std::string_view bytes) {
  if (bytes.size() != kBoardBytes) {
    throw InvalidArgument("a board has 52 bytes");
  }
  return Board::from_array(reinterpret_cast<const std::uint8_t*>(bytes.data()));
}

inline py::bytes bytes_of(const Board& board) {
  std::array<std::uint8_t, kBoardBytes> array{};
  board.to_array(array.data());
  return {reinterpret_cast<const char*>(array.data()), array.size()};
}

/// Row `row` of a batch. An error names the row.
inline Board board_at(const std::uint8_t* boards, std::size_t row, const Rules& rules) {
  try {
    return checked_board(boards + (row * kBoardBytes), rules);
  } catch (const InvalidPosition& error) {
    throw InvalidPosition("row " + std::to_string(row) + ": " + error.what());
  }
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
