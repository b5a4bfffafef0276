// Legal moves, outcomes and encodings of whole arrays of boards.
#include <algorithm>
#include <numeric>
#include <vector>

#include "board_memory.hpp"
#include "convert.hpp"
#include "eval/features/encodings.hpp"
#include "rules/game.hpp"
#include "rules/listed_plays.hpp"

namespace nardy::python {
namespace {

/// Enough rows to outweigh starting a thread.
constexpr std::size_t kChunkRows = 1024;

constexpr std::size_t chunks_of(std::size_t rows) { return (rows + kChunkRows - 1) / kChunkRows; }

/// Calls `work(chunk, first row, end row)` for every chunk, without the GIL.
template <typename Work>
void for_each_chunk(std::size_t rows, int threads, const Work& work) {
  const GilReleased released;
  parallel(chunks_of(rows), interruptible(threads), [&](Worker& worker) {
    for (std::size_t chunk = 0; worker.next(chunk); worker.advance()) {
      work(chunk, chunk * kChunkRows, std::min(rows, (chunk + 1) * kChunkRows));
    }
  });
}

py::tuple legal_moves(const ByteArray& board_array, const ByteArray& dice_array, const Rules& rules,
                      int threads) {
  static constinit Spare<std::vector<ListedPlays>> spare_chunks;
  const auto rows = static_cast<std::size_t>(board_array.shape(0));
  const std::uint8_t* const boards = board_array.data();
  const std::uint8_t* const dice = dice_array.data();
  py::array_t<std::int64_t> offset_array(static_cast<py::ssize_t>(rows + 1));
  std::int64_t* const offsets = offset_array.mutable_data();

  auto kept = spare_chunks.take();
  kept = kept ? std::move(kept) : std::make_unique<std::vector<ListedPlays>>();
  std::vector<ListedPlays>& chunks = *kept;
  chunks.resize(chunks_of(rows));

  // A lone thread takes the chunks in order, so it knows where each board goes as soon as it has
  // it.
  constexpr py::ssize_t kUsualPlays = 20;
  BoardMemory memory(kUsualPlays * board_array.shape(0));
  std::span<std::uint8_t> room = memory.room();
  for_each_chunk(rows, threads, [&](std::size_t index, std::size_t first, std::size_t end) {
    std::span<std::uint8_t> none;
    chunks[index].list(rules, boards, dice, first, end, offsets + 1, threads == 1 ? room : none);
  });
  offsets[0] = 0;
  std::partial_sum(offsets, offsets + rows + 1, offsets);

  const py::ssize_t written = room.data() - memory.room().data();
  ByteArray result_array = std::move(memory).array(offsets[rows], written);
  std::uint8_t* const results = result_array.mutable_data();
  for_each_chunk(rows, threads, [&](std::size_t index, std::size_t, std::size_t) {
    chunks[index].write(boards, offsets, results);
  });
  if (offsets[rows] * kBoardBytes <= kMostBytesKept) {
    spare_chunks.give(std::move(kept));
  }
  return py::make_tuple(result_array, offset_array);
}

template <Game G>
py::array_t<std::int8_t> outcomes(const G& game, const ByteArray& board_array, int threads) {
  const std::uint8_t* const boards = board_array.data();
  py::array_t<std::int8_t> result_array(board_array.shape(0));
  std::int8_t* const results = result_array.mutable_data();
  for_each_chunk(board_array.shape(0), threads, [&](std::size_t, std::size_t row, std::size_t end) {
    for (; row < end; ++row) {
      results[row] = static_cast<std::int8_t>(outcome<G>(board_at(boards, row, game.rules())));
    }
  });
  return result_array;
}

/// As board_at(), but a finished game may also be shown from the winner's side, as an agent's last
/// observation is.
Board view_at(const std::uint8_t* boards, std::size_t row, const Rules& rules) {
  const std::uint8_t* const view = boards + (row * kBoardBytes);
  if (view[kOff] != rules.checkers) {
    return board_at(boards, row, rules);
  }
  std::array<std::uint8_t, kBoardBytes> swapped{};
  std::rotate_copy(view, view + kColumns, view + kBoardBytes, swapped.begin());
  try {
    return checked_board(swapped.data(), rules).swapped();
  } catch (const InvalidPosition&) {
    return board_at(boards, row, rules);  // Fails too, and names the sides as they were given.
  }
}

template <typename Encoding>
py::array_t<float> encode(const ByteArray& board_array, const Rules& rules, int threads) {
  std::vector<py::ssize_t> shape(Encoding::kShape.begin(), Encoding::kShape.end());
  shape.insert(shape.begin(), board_array.shape(0));
  py::array_t<float> input_array(shape);
  const std::uint8_t* const boards = board_array.data();
  float* const inputs = input_array.mutable_data();
  const std::size_t stride = input_array.strides(0) / sizeof(float);
  with_game(rules, [&](const auto& game) {
    for_each_chunk(shape[0], threads, [&](std::size_t, std::size_t row, std::size_t end) {
      for (; row < end; ++row) {
        Encoding::write(game, view_at(boards, row, rules), inputs + (row * stride));
      }
    });
  });
  return input_array;
}

}  // namespace

void bind_batches(py::module_& module) {
  module.def("batch_legal_moves", &legal_moves);
  module.def("batch_outcomes", [](const ByteArray& boards, const Rules& rules, int threads) {
    return with_game(rules, [&](const auto& game) { return outcomes(game, boards, threads); });
  });
  module.def("batch_tesauro", &encode<TesauroEncoding>);
  module.def("batch_planes", &encode<PlaneEncoding>);
}

}  // namespace nardy::python
