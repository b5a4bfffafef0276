// The engine on many positions.
#include <pybind11/stl.h>

#include "capi/engine.hpp"
#include "engine/job_spec.hpp"
#include "engine/reporter.hpp"
#include "json.hpp"
#include "rows.hpp"

namespace nardy::python {
namespace {

std::vector<CubeInfo> cube_infos(const Rows& rows) {
  std::vector<CubeInfo> infos;
  for (const auto& [rules, stakes] : rows.terms()) {
    infos.push_back(cube_info(stakes));
  }
  return infos;
}

/// For each row its chances, and then its equity if that is asked for.
py::array_t<float> evaluate_batch(const nardy_engine& engine, const Rows& rows, bool with_equity,
                                  int depth, int threads, py::handle progress) {
  const std::size_t width = kChanceCount + (with_equity ? 1 : 0);
  py::array_t<float> results({rows.size(), width});
  float* const out = results.mutable_data();
  const std::vector<CubeInfo> stakes = cube_infos(rows);
  std::vector<Reporter> reporters;
  reporters.reserve(stakes.size());
  for (const CubeInfo& each : stakes) {
    reporters.emplace_back(engine.rules(), Behaviour::kLatest, each);
  }
  const GilReleased released;
  assess_all(
      engine.rules(), {.model = engine.model(), .depth = depth}, rows.size(),
      [&](std::size_t row) {
        return Node{.board = rows.board(row), .stakes = stakes[rows.which(row)]};
      },
      [&](std::size_t row, const Assessment& assessment) {
        float* const end =
            std::ranges::copy(assessment.chances.to_array(), out + (row * width)).out;
        if (with_equity) {
          *end = static_cast<float>(reporters[rows.which(row)].evaluation(assessment).equity);
        }
      },
      interruptible(threads, progress));
  return results;
}

ByteArray choose_batch(const nardy_engine& engine, const Rows& rows, const ByteArray& dice,
                       int depth, int threads, py::handle progress) {
  ByteArray results({rows.size(), std::size_t{2}, std::size_t{kColumns}});
  std::uint8_t* const out = results.mutable_data();
  const std::vector<CubeInfo> stakes = cube_infos(rows);
  const GilReleased released;
  choose_all(
      engine.rules(), {.model = engine.model(), .depth = depth}, rows.size(),
      [&](std::size_t row) {
        return std::pair(Node{.board = rows.board(row), .stakes = stakes[rows.which(row)]},
                         dice_at(dice, row));
      },
      [&](std::size_t row, const auto& choice) {
        choice.board.to_array(out + (row * kBoardBytes));
      },
      interruptible(threads, progress));
  return results;
}

/// The same request for every row.
py::dict answer_batch(const nardy_engine& engine, const Rows& rows, const ByteArray& dice,
                      const Json& options, int threads, py::handle progress) {
  const JobSpec spec(options);
  const auto answer = [&](std::size_t row, const Execution& execution) {
    return engine.run({.task = spec.task,
                       .board = rows.board(row),
                       .stakes = rows.stakes(row),
                       .dice = dice_at(dice, row),
                       .options = spec.options},
                      execution);
  };
  return answer_each(rows.size(), answer, threads, progress);
}

}  // namespace

py::dict answer_each(std::size_t count,
                     const std::function<Result(std::size_t, const Execution&)>& answer,
                     int threads, py::handle progress) {
  std::vector<Result> results(count);
  if (const GilReleased released; count == 1 && progress.is_none()) {
    results[0] = answer(0, interruptible(threads));  // The threads share the one search.
  } else {
    parallel(count, interruptible(threads, progress), [&](Worker& worker) {
      for (std::size_t i = 0; worker.next(i); worker.advance(1)) {
        results[i] = answer(i, {});
      }
    });
  }
  return columns_of(results);
}

void bind_search(py::module_& module) {
  module.def("evaluate_batch", &evaluate_batch);
  module.def("choose_batch", &choose_batch);
  module.def("answer_batch", &answer_batch);
}

}  // namespace nardy::python
