// The engine on many positions.
#include <pybind11/stl.h>

#include <map>

#include "capi/engine.hpp"
#include "engine/reporter.hpp"
#include "engine/rollout_plan.hpp"
#include "json.hpp"
#include "rollout/batch.hpp"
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

/// The same request for every row. There is an engine for each of the rows' terms, and `included`
/// has the results of the moves that a row wants judged in full.
py::dict answer_batch(const std::vector<const nardy_engine*>& engines, const Rows& rows, int task,
                      const Json& fields, const std::optional<ByteArray>& dice,
                      const std::map<std::size_t, std::vector<std::string_view>>& included,
                      int threads, py::handle progress) {
  const Options options = options_from_json(fields);
  std::vector<Result> results(rows.size());
  const auto answer = [&](std::size_t row, const Execution& execution) {
    const auto moves = included.find(row);
    results[row] = engines.at(rows.which(row))
                       ->run({.task = static_cast<Task>(task),
                              .board = rows.board(row),
                              .stakes = rows.stakes(row),
                              .dice = dice ? dice_at(*dice, row) : Dice{},
                              .included = moves == included.end() ? std::vector<Board>()
                                                                  : boards_of(moves->second),
                              .options = options},
                             execution);
  };
  if (const GilReleased released; rows.size() == 1 && progress.is_none()) {
    answer(0, interruptible(threads));  // The threads share the one search.
  } else {
    parallel(rows.size(), interruptible(threads, progress), [&](Worker& worker) {
      for (std::size_t row = 0; worker.next(row); worker.advance(1)) {
        answer(row, {});
      }
    });
  }
  return columns_of(results);
}

/// The results of analyses whose trials were played in a batch, each at the place that is given.
py::dict columns_in(const RolloutBatch& batch,
                    const std::vector<std::pair<const Analysis*, std::size_t>>& analyses) {
  std::vector<Result> results;
  for (const auto& [analysis, place] : analyses) {
    if (analysis->plan() == nullptr || place >= batch.size()) {
      throw py::index_error("no such comparison");
    }
    results.push_back(analysis->plan()->result(batch[place]));
  }
  return columns_of(results);
}

}  // namespace

void bind_search(py::module_& module) {
  module.def("evaluate_batch", &evaluate_batch);
  module.def("choose_batch", &choose_batch);
  module.def("answer_batch", &answer_batch);
  module.def("columns_in", &columns_in);
}

}  // namespace nardy::python
