// The engine on arrays of boards.
#include <pybind11/stl.h>

#include "capi/engine.hpp"
#include "convert.hpp"
#include "engine/reporter.hpp"
#include "json.hpp"

namespace nardy::python {
namespace {

template <typename Work>
auto without_gil(const Work& work) {
  const GilReleased released;
  return work();
}

/// The chances, and the equity at the stakes.
auto evaluate_batch(const nardy_engine& engine, const ByteArray& boards, const CubeInfo& stakes,
                    int depth, int threads, py::handle progress) {
  py::array_t<float> chances({boards.shape(0), py::ssize_t{kChanceCount}});
  py::array_t<float> equities(stakes.has_cube ? boards.shape(0) : 0);
  float* const chances_out = chances.mutable_data();
  float* const equities_out = equities.mutable_data();
  const std::uint8_t* const in = boards.data();
  const auto count = static_cast<std::size_t>(boards.shape(0));
  without_gil([&] {
    const Rules& rules = engine.rules();
    const Reporter reporter(rules, Behaviour::kLatest, stakes);
    assess_all(
        rules, {.model = engine.model(), .depth = depth}, count,
        [&](std::size_t row) { return Node{.board = board_at(in, row, rules), .stakes = stakes}; },
        [&](std::size_t row, const Assessment& assessment) {
          std::ranges::copy(assessment.chances.to_array(), chances_out + (row * kChanceCount));
          if (stakes.has_cube) {
            equities_out[row] = static_cast<float>(reporter.evaluation(assessment).equity);
          }
        },
        interruptible(threads, progress));
  });
  return std::pair(chances, equities);
}

ByteArray choose_batch(const nardy_engine& engine, const ByteArray& boards, const ByteArray& dice,
                       const CubeInfo& stakes, int depth, int threads, py::handle progress) {
  ByteArray results({boards.shape(0), py::ssize_t{2}, py::ssize_t{kColumns}});
  std::uint8_t* const out = results.mutable_data();
  const std::uint8_t* const in = boards.data();
  const std::uint8_t* const faces = dice.data();
  const auto count = static_cast<std::size_t>(boards.shape(0));
  without_gil([&] {
    choose_all(
        engine.rules(), {.model = engine.model(), .depth = depth}, count,
        [&](std::size_t row) {
          return std::pair(Node{.board = board_at(in, row, engine.rules()), .stakes = stakes},
                           checked_dice(faces[2 * row], faces[(2 * row) + 1]));
        },
        [&](std::size_t row, const Choice& choice) {
          choice.board.to_array(out + (row * kBoardBytes));
        },
        interruptible(threads, progress));
  });
  return results;
}

/// The offsets, and for each move its board, steps, chances, equity and depth.
py::tuple rank_batch(const nardy_engine& engine, const ByteArray& boards, const ByteArray& dice,
                     const std::optional<Stakes>& stakes, const Json& given, int threads,
                     py::handle progress) {
  const std::uint8_t* const in = boards.data();
  const std::uint8_t* const faces = dice.data();
  const Options options = options_from_json(given);
  std::vector<std::vector<RankedMove>> rankings(boards.shape(0));
  without_gil([&] {
    parallel(rankings.size(), interruptible(threads, progress), [&](Worker& worker) {
      for (std::size_t i = 0; worker.next(i); worker.advance(1)) {
        const Request request{.task = Task::kMoves,
                              .board = board_at(in, i, engine.rules()),
                              .stakes = stakes,
                              .dice = checked_dice(faces[2 * i], faces[(2 * i) + 1]),
                              .options = options};
        rankings[i] = std::get<std::vector<RankedMove>>(engine.run(request));
      }
    });
  });

  py::array_t<std::int64_t> offsets(boards.shape(0) + 1);
  py::ssize_t count = offsets.mutable_at(0) = 0;
  for (std::size_t i = 0; i < rankings.size(); ++i) {
    offsets.mutable_at(i + 1) = count += std::ssize(rankings[i]);
  }
  ByteArray results({count, py::ssize_t{2}, py::ssize_t{kColumns}});
  ByteArray steps({count, py::ssize_t{NARDY_MAX_STEPS}, py::ssize_t{2}});
  py::array_t<float> chances({count, py::ssize_t{kChanceCount}});
  py::array_t<double> equities(count);
  ByteArray depths(count);
  std::fill_n(steps.mutable_data(), steps.size(), 0);
  py::ssize_t row = 0;
  for (const std::vector<RankedMove>& ranking : rankings) {
    for (const RankedMove& move : ranking) {
      move.result.to_array(results.mutable_data(row));
      move.play.for_each_step([out = steps.mutable_data(row)](Step step) mutable {
        *out++ = static_cast<std::uint8_t>(step.from);
        *out++ = static_cast<std::uint8_t>(step.to());
      });
      std::ranges::transform(move.evaluation.chances, chances.mutable_data(row),
                             [](double chance) { return static_cast<float>(chance); });
      equities.mutable_at(row) = move.evaluation.equity;
      depths.mutable_at(row++) = static_cast<std::uint8_t>(move.depth);
    }
  }
  return py::make_tuple(offsets, results, steps, chances, equities, depths);
}

}  // namespace

void bind_search(py::module_& module) {
  module.def("evaluate_batch", &evaluate_batch);
  module.def("choose_batch", &choose_batch);
  module.def("rank_batch", &rank_batch);
}

}  // namespace nardy::python
