// Legal moves, outcomes and encodings of whole arrays of boards.
#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

#include "convert.hpp"
#include "eval/features/encodings.hpp"
#include "reused_array.hpp"
#include "rules/game.hpp"
#include "rules/results.hpp"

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

template <Game G>
[[gnu::flatten]] void generate(const G& game, const Board& board, Dice dice, PlayList& plays) {
  if (board.finished()) {
    plays.clear();
  } else {
    game.generate(board, dice, plays);
  }
}

/// The size of the result is known only when every row's plays are, so they wait as fans, which
/// are far smaller than the boards they stand for.
class alignas(64) WaitingPlays {
 public:
  void clear() {
    rows_.clear();
    used_ = 0;
  }

  void add(const PlayList& plays, PointSet targets) {
    // Nearly every roll has fewer fans than this, and a copy of a fixed size has no branch.
    constexpr std::size_t kUsualFans = 16;
    const std::span<const Fan> fans = plays.fans();
    if (fans_.size() < used_ + fans.size() + kUsualFans) {
      fans_.resize(used_ + fans.size() + kChunkRows);
    }
    std::memcpy(&fans_[used_], fans.data(), kUsualFans * sizeof(Fan));
    if (fans.size() > kUsualFans) {
      std::ranges::copy(fans, &fans_[used_]);
    }
    used_ += fans.size();
    rows_.push_back({.targets = targets, .fans = static_cast<std::uint32_t>(fans.size())});
  }

  void write(const std::uint8_t* boards, std::uint8_t* results) const {
    const Fan* fans = fans_.data();
    for (const Row& row : rows_) {
      results = write_results(boards, row.targets, {fans, row.fans}, results);
      boards += kBoardBytes;
      fans += row.fans;
    }
  }

 private:
  struct Row {
    PointSet targets;
    std::uint32_t fans;
  };

  std::vector<Row> rows_;
  std::vector<Fan> fans_;
  std::size_t used_ = 0;
};

template <Game G>
py::tuple legal_moves(const G& game, const ByteArray& board_array, const ByteArray& dice_array,
                      int threads) {
  static constinit Spare<std::vector<WaitingPlays>> spare_chunks;
  const auto rows = static_cast<std::size_t>(board_array.shape(0));
  const std::uint8_t* const boards = board_array.data();
  const std::uint8_t* const dice = dice_array.data();
  py::array_t<std::int64_t> offset_array(static_cast<py::ssize_t>(rows + 1));
  std::int64_t* const offsets = offset_array.mutable_data();

  auto kept = spare_chunks.take();
  kept = kept ? std::move(kept) : std::make_unique<std::vector<WaitingPlays>>();
  std::vector<WaitingPlays>& chunks = *kept;
  chunks.resize(chunks_of(rows));
  for_each_chunk(rows, threads, [&](std::size_t index, std::size_t row, std::size_t end) {
    WaitingPlays& waiting = chunks[index];
    waiting.clear();
    PlayList plays;
    for (; row < end; ++row) {
      const Board board = board_at(boards, row, game.rules());
      generate(game, board, checked_dice(dice[2 * row], dice[(2 * row) + 1]), plays);
      waiting.add(plays, targets_in<G>(board));
      offsets[row + 1] = plays.size();
    }
  });
  offsets[0] = 0;
  std::partial_sum(offsets, offsets + rows + 1, offsets);

  ByteArray result_array = reused_boards(offsets[rows]);
  std::uint8_t* const results = result_array.mutable_data();
  for_each_chunk(rows, threads, [&](std::size_t index, std::size_t first, std::size_t /*end*/) {
    chunks[index].write(boards + (first * kBoardBytes), results + (offsets[first] * kBoardBytes));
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
  module.def("batch_legal_moves",
             [](const ByteArray& boards, const ByteArray& dice, const Rules& rules, int threads) {
               return with_game(rules, [&](const auto& game) {
                 return legal_moves(game, boards, dice, threads);
               });
             });
  module.def("batch_outcomes", [](const ByteArray& boards, const Rules& rules, int threads) {
    return with_game(rules, [&](const auto& game) { return outcomes(game, boards, threads); });
  });
  module.def("batch_tesauro", &encode<TesauroEncoding>);
  module.def("batch_planes", &encode<PlaneEncoding>);
}

}  // namespace nardy::python
