// An engine, made for a player, and what it says of one position besides its answer to a request.
#include "search/analysis.hpp"

#include <pybind11/stl.h>

#include <bit>

#include "capi/engine.hpp"
#include "convert.hpp"
#include "engine/analyst.hpp"
#include "engine/rolls.hpp"
#include "engine/uncertainty.hpp"
#include "json.hpp"
#include "models.hpp"

namespace nardy::python {
namespace {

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
  // Clang before 16 cannot capture a structured binding by itself.
  const auto slope = [&, chances = chances](CubeBranch branch) {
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
      .def(py::init([](const Rules& rules, const py::object& judge, int behaviour, int level) {
        return std::make_unique<nardy_engine>(rules, model_for(judge, behaviour, level));
      }))
      .def_property_readonly(
          "address",
          [](const nardy_engine& engine) { return std::bit_cast<std::uintptr_t>(&engine); })
      .def("best_move", &best_move)
      .def("uncertainty_inputs", &uncertainty_inputs)
      .def("roll_table", &table<roll_table>)
      .def("replies", &table<replies>);
}

}  // namespace nardy::python
