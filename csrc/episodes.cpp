// The games behind the reinforcement-learning environments.
#include "learning/episodes.hpp"

#include <pybind11/stl.h>

#include <algorithm>

#include "convert.hpp"

namespace nardy::python {
namespace {

using FlagArray = py::array_t<bool, py::array::c_style>;

using NumberArray = py::array_t<std::uint64_t, py::array::c_style>;

constexpr py::ssize_t kStoredNumbers = 15;

std::optional<Dice> dice_if_any(std::uint64_t first, std::uint64_t second) {
  return first == 0 ? std::nullopt : std::optional(checked_dice(first, second));
}

/// Each array has a row for each episode, and Python has checked it. Dice of 0 are left to chance.
void set_up(Episodes& episodes, const ByteArray& boards, int opening, const ByteArray& dice,
            const FlagArray& chosen) {
  for (py::ssize_t i = 0; i < chosen.size(); ++i) {
    if (chosen.at(i)) {
      episodes.set_up(i, {.board = Board::from_array(boards.data(i)),
                          .opening = static_cast<Opening>(opening),
                          .first_roll = dice_if_any(dice.at(i, 0), dice.at(i, 1))});
    }
  }
}

void reset(Episodes& episodes, const FlagArray& chosen, int threads) {
  const std::span flags(chosen.data(), static_cast<std::size_t>(chosen.size()));
  const GilReleased released;
  episodes.reset(flags, interruptible(threads));
}

/// For a pickle: each episode's numbers, and its first and its present board.
py::tuple store(const Episodes& episodes) {
  const py::ssize_t count = std::ssize(episodes.all());
  NumberArray numbers({count, kStoredNumbers});
  ByteArray boards({count, py::ssize_t{2}, py::ssize_t{kBoardBytes}});
  for (py::ssize_t i = 0; i < count; ++i) {
    const Episode& each = episodes.all()[i];
    const Dice first = each.setup.first_roll.value_or(Dice{0, 0});
    const Dice dice = each.turn ? each.turn->dice() : Dice{0, 0};
    const auto row = [&](auto... fields) {
      static_assert(sizeof...(fields) == kStoredNumbers);
      std::ranges::copy(std::array{static_cast<std::uint64_t>(fields)...}, numbers.mutable_data(i));
    };
    row(each.seed, each.games, each.turns, each.mover, each.points, each.forfeited,
        each.setup.opening, first.high, first.low, dice.high, dice.low, each.steps[0],
        each.steps[1], each.steps[2], each.steps[3]);
    each.setup.board.to_array(boards.mutable_data(i, 0));
    each.board.to_array(boards.mutable_data(i, 1));
  }
  return py::make_tuple(numbers, boards);
}

void restore(Episodes& episodes, const NumberArray& numbers, const ByteArray& boards) {
  for (py::ssize_t i = 0; i < std::ssize(episodes.all()); ++i) {
    const auto at = [&](int column) { return numbers.at(i, column); };
    const auto step = [&](int place) { return static_cast<std::uint8_t>(at(11 + place)); };
    episodes.restore(i,
                     {.seed = at(0),
                      .games = at(1),
                      .setup = {.board = Board::from_array(boards.data(i, 0)),
                                .opening = static_cast<Opening>(at(6)),
                                .first_roll = dice_if_any(at(7), at(8))},
                      .turns = at(2),
                      .mover = static_cast<int>(at(3)),
                      .points = static_cast<int>(at(4)),
                      .forfeited = at(5) != 0,
                      .board = Board::from_array(boards.data(i, 1)),
                      .turn = {},
                      .steps = {step(0), step(1), step(2), step(3)}},
                     dice_if_any(at(9), at(10)));
  }
}

void step(Episodes& episodes, const ByteArray& action_array, int threads) {
  const std::span actions(action_array.data(), static_cast<std::size_t>(action_array.size()));
  const GilReleased released;
  episodes.step(actions, interruptible(threads));
}

/// (observations, action masks), of one player or else of each game's mover.
py::tuple observe(const Episodes& episodes, std::optional<int> player) {
  const py::ssize_t count = std::ssize(episodes.all());
  ByteArray observations({count, py::ssize_t{kObservationBytes}});
  py::array_t<std::int8_t> masks({count, py::ssize_t{kActionCount}});
  std::uint8_t* observation = observations.mutable_data();
  std::int8_t* mask = masks.mutable_data();
  for (const Episode& episode : episodes.all()) {
    episode.observe(player.value_or(episode.mover), observation, mask);
    observation += kObservationBytes;
    mask += kActionCount;
  }
  return py::make_tuple(observations, masks);
}

/// One member of each episode, as an array of T.
template <typename T, auto Member>
py::array_t<T> column(const Episodes& episodes) {
  py::array_t<T> array(std::ssize(episodes.all()));
  std::ranges::transform(episodes.all(), array.mutable_data(), Member);
  return array;
}

}  // namespace

void bind_episodes(py::module_& module) {
  module.attr("ACTIONS") = kActionCount;

  py::class_<Episodes>(module, "Episodes")
      .def(py::init<Rules, std::size_t, std::optional<Player>>())
      .def("__deepcopy__", [](const Episodes& episodes, py::handle /*memo*/) { return episodes; })
      .def("seed", &Episodes::seed)
      .def("set_up", &set_up)
      .def("reset", &reset)
      .def("store", &store)
      .def("restore", &restore)
      .def("step", &step)
      .def("observe", &observe)
      .def("movers", &column<int, &Episode::mover>)
      .def("points", &column<double, &Episode::points>)
      .def("forfeited", &column<bool, &Episode::forfeited>);
}

}  // namespace nardy::python
