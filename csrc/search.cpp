// Evaluation, ranking and the cube, for one position or a batch.
#include <pybind11/stl.h>

#include "convert.hpp"
#include "search/analysis.hpp"
#include "search/cube_advice.hpp"

namespace nardy::python {
namespace {

CubeModel cube_model(const Rules& rules) { return CubeModel(MatchTable::of(rules.variant)); }

/// (chances, equity, (no double, double and take)).
py::tuple assess_one(const Rules& rules, const Player& player, std::string_view board,
                     const Stakes& stakes, int threads) {
  const Node node{.board = board_of(board), .stakes = stakes};
  const auto [chances, cube] = [&] {
    const GilReleased released;
    return assess(rules, player, node, interruptible(threads));
  }();
  const EquityScale scale = cube_model(rules).scale(stakes);
  return py::make_tuple(chances.to_array(), scale.equity(cube.best()),
                        std::pair(scale.equity(cube.no_double), scale.equity(cube.double_take)));
}

/// (play, chances, equity, depth) for each legal play, best first.
py::list rank(const Rules& rules, const Player& player, std::string_view board,
              const Stakes& stakes, std::pair<int, int> roll,
              const std::vector<std::string_view>& pinned, int threads) {
  const Node node{.board = board_of(board), .stakes = stakes};
  const Dice dice = checked_dice(roll.first, roll.second);
  std::vector<Board> results(pinned.size());
  std::ranges::transform(pinned, results.begin(), board_of);
  const Ranking ranking = [&] {
    const GilReleased released;
    return rank_plays(rules, player, node, dice, results, interruptible(threads));
  }();
  py::list rows;
  for (const RankedPlay& play : ranking) {
    rows.append(py::make_tuple(play.play.bits(), play.chances.to_array(), play.equity, play.depth));
  }
  return rows;
}

py::array_t<float> evaluate_batch(const Rules& rules, const Player& player, const ByteArray& boards,
                                  int threads, py::handle progress) {
  py::array_t<float> chances({boards.shape(0), py::ssize_t{kChanceCount}});
  float* const out = chances.mutable_data();
  const std::uint8_t* const in = boards.data();
  const auto count = static_cast<std::size_t>(boards.shape(0));
  {
    const GilReleased released;
    assess_all(
        rules, player, count,
        [&](std::size_t row) { return Node{.board = board_at(in, row, rules), .stakes = {}}; },
        [&](std::size_t row, const Assessment& assessment) {
          std::ranges::copy(assessment.chances.to_array(), out + (row * kChanceCount));
        },
        interruptible(threads, progress));
  }
  return chances;
}

ByteArray choose_batch(const Rules& rules, const Player& player, const ByteArray& boards,
                       const ByteArray& dice, int threads, py::handle progress) {
  ByteArray results({boards.shape(0), py::ssize_t{2}, py::ssize_t{kColumns}});
  std::uint8_t* const out = results.mutable_data();
  const std::uint8_t* const in = boards.data();
  const std::uint8_t* const faces = dice.data();
  const auto count = static_cast<std::size_t>(boards.shape(0));
  {
    const GilReleased released;
    choose_all(
        rules, player, count,
        [&](std::size_t row) {
          return std::pair(Node{.board = board_at(in, row, rules), .stakes = {}},
                           checked_dice(faces[2 * row], faces[(2 * row) + 1]));
        },
        [&](std::size_t row, const Choice& choice) {
          choice.board.to_array(out + (row * kBoardBytes));
        },
        interruptible(threads, progress));
  }
  return results;
}

void bind_stakes(py::module_& module) {
  py::class_<Stakes>(module, "Stakes")
      .def(py::init<>())
      .def(py::init([](int cube, int owner, int my_away, int their_away, bool crawford, bool jacoby,
                       bool beavers) {
        return checked_stakes({.has_cube = true,
                               .owner = static_cast<Owner>(owner),
                               .crawford = crawford,
                               .jacoby = jacoby,
                               .beavers = beavers,
                               .cube = cube,
                               .my_away = my_away,
                               .their_away = their_away});
      }));
  module.def("match_win", [](const Rules& rules, const Stakes& stakes, double equity) {
    return cube_model(rules).scale(stakes).match_win(equity);
  });
  module.def("advise", [](const Stakes& stakes, bool available, double wait, double take) {
    using py::literals::operator""_a;
    const CubeAdvice advice = advise(stakes, available, wait, take);
    const py::dict fields("no_double"_a = advice.no_double, "double_take"_a = advice.double_take,
                          "double_pass"_a = advice.double_pass,
                          "should_double"_a = advice.should_double,
                          "should_take"_a = advice.should_take,
                          "should_beaver"_a = advice.should_beaver, "too_good"_a = advice.too_good);
    return py::make_tuple(advice.best(), fields);
  });
  module.def("match_equity", [](const Rules& rules, int mine, int theirs, bool post_crawford) {
    checked_stakes({.has_cube = true, .my_away = mine, .their_away = theirs});
    return MatchTable::of(rules.variant).chance(mine, theirs, post_crawford);
  });
  module.def("computed_match_equity", [](const Rules& rules, int mine, int theirs) {
    checked_stakes({.has_cube = true, .my_away = mine, .their_away = theirs});
    return std::make_unique<MatchTable>(traits_of(rules.variant), false)
        ->chance(mine, theirs, false);
  });
  module.def("holding_equity", [](const Rules& rules, const Stakes& stakes,
                                  std::array<float, kChanceCount> chances, double efficiency) {
    const CubeModel model = cube_model(rules);
    return model.scale(stakes).equity(
        model.holding(stakes, Chances::from_array(chances.data()), efficiency));
  });
}

}  // namespace

void bind_search(py::module_& module) {
  bind_stakes(module);
  module.def("assess", &assess_one);
  module.def("rank", &rank);
  module.def("evaluate_batch", &evaluate_batch);
  module.def("choose_batch", &choose_batch);
  module.def("roll_equities", [](const Rules& rules, const Player& player, std::string_view board,
                                 const Stakes& stakes) {
    const Node node{.board = board_of(board), .stakes = stakes};
    const GilReleased released;
    return roll_equities(rules, player, node);
  });
}

}  // namespace nardy::python
