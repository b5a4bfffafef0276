// The engine on one position: a request, the analysis that it starts, and its result.
#include <pybind11/stl.h>

#include <bit>

#include "capi/engine.hpp"
#include "convert.hpp"
#include "engine/analyst.hpp"
#include "engine/rollout_plan.hpp"
#include "engine/rolls.hpp"
#include "engine/uncertainty.hpp"
#include "json.hpp"
#include "rollout/batch.hpp"

namespace nardy::python {
namespace {

/// A move is the bits of its play.
Json fields_of(const Result& result) {
  if (const auto* const moves = std::get_if<std::vector<RankedMove>>(&result)) {
    return Json::array_of(*moves, [](const RankedMove& move) {
      Json fields = to_json(move);
      return std::move(fields.set("move", move.play.bits()));
    });
  }
  const auto* const cube = std::get_if<CubeAnalysis>(&result);
  return cube != nullptr ? to_json(*cube) : to_json(std::get<Evaluation>(result));
}

Analysis start(const nardy_engine& engine, int task, const Json& options, std::string_view board,
               const std::optional<Stakes>& stakes, py::handle dice,
               const std::vector<std::string_view>& included,
               const std::vector<std::string_view>& contenders, int threads) {
  const Request request{.task = static_cast<Task>(task),
                        .board = board_of(board),
                        .stakes = stakes,
                        .dice = dice.is_none() ? Dice{} : dice_of(dice),
                        .included = boards_of(included),
                        .contenders = boards_of(contenders),
                        .options = options_from_json(options)};
  const GilReleased released;
  return engine.start(request, interruptible(threads));
}

void finish(Analysis& analysis, int threads, py::handle heartbeat) {
  const GilReleased released;
  analysis.finish(interruptible(threads, heartbeat));
}

/// As the rows that a RolloutBatch takes: a board, whether the opponent is on roll, and a
/// FirstCube.
py::bytes candidates(const Analysis& analysis) {
  std::string rows;
  if (const RolloutPlan* const plan = analysis.plan()) {
    for (const Candidate& candidate : plan->candidates) {
      rows += bytes_of(candidate.board);
      rows += {static_cast<char>(candidate.opponent_on_roll), static_cast<char>(candidate.cube)};
    }
  }
  return rows;
}

Json result_in(const Analysis& analysis, const RolloutBatch& batch, std::size_t comparison) {
  if (analysis.plan() == nullptr || comparison >= batch.size()) {
    throw py::index_error("no such comparison");
  }
  return fields_of(analysis.plan()->result(batch[comparison]));
}

std::uint32_t best_move(const nardy_engine& engine, std::string_view board,
                        const std::optional<Stakes>& stakes, py::handle roll, int depth) {
  const Board before = board_of(board);
  const Dice dice = dice_of(roll);
  const GilReleased released;
  return engine.best_move(before, stakes, dice, depth, interruptible(1)).bits();
}

/// What tools/uncertainty_fit.py needs of one search.
Json uncertainty_inputs(const nardy_engine& engine, std::string_view board,
                        const std::optional<Stakes>& stakes, int depth) {
  check_depth(depth);
  const Node node{.board = board_of(board), .stakes = cube_info(stakes)};
  Analyst analyst(engine.rules(), {.model = engine.model(), .depth = depth});
  const auto [chances, cube, disagreement] = analyst.assess(node);
  CubeJudge& judge = analyst.cube_judge();
  const EquityScale scale = judge.model().scale(node.stakes);
  const double error =
      Uncertainty(engine.rules(), judge, depth).cubeless(node.board, chances, disagreement, depth);
  const auto slope = [&](CubeBranch branch) {
    return Sensitivity(judge, node, branch).slope(chances, error);
  };
  return Json::object(
      {{"exact", error == 0},
       {"terms",
        Json::array_of(uncertainty_terms(engine.rules(), node.board, chances, disagreement))},
       {"drift", double{disagreement.drift}},
       {"openness", openness(chances)},
       {"equities", Json::array({scale.equity(cube.no_double), scale.equity(cube.double_take)})},
       {"slopes", Json::array({slope(CubeBranch::kNoDouble), slope(CubeBranch::kTake)})}});
}

template <auto kTable>
Json table(const nardy_engine& engine, std::string_view board, const std::optional<Stakes>& stakes,
           int depth, int threads) {
  const Board before = board_of(board);
  const GilReleased released;
  return Json::array_of(
      kTable(engine, before, stakes, depth, interruptible(threads)),
      [](const RollRow& row) { return to_json(row).set("move", row.play.bits()); });
}

}  // namespace

void bind_analysis(py::module_& module) {
  py::class_<nardy_engine>(module, "Engine")
      .def(py::init<const Rules&>())
      .def(py::init<const Rules&, Model>())
      .def_property_readonly(
          "address",
          [](const nardy_engine& engine) { return std::bit_cast<std::uintptr_t>(&engine); })
      .def("start", &start)
      .def("best_move", &best_move)
      .def("uncertainty_inputs", &uncertainty_inputs)
      .def("roll_table", &table<roll_table>)
      .def("replies", &table<replies>);

  py::class_<Analysis>(module, "Analysis")
      .def("finish", &finish)
      .def("progress",
           [](const Analysis& analysis) {
             const auto [done, total] = analysis.progress();
             return std::pair(done, total);
           })
      .def("result", [](const Analysis& analysis) { return fields_of(analysis.result()); })
      .def("candidates", &candidates)
      .def("result_in", &result_in);
}

}  // namespace nardy::python
