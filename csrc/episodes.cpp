// The games behind the reinforcement-learning environments.
#include "learning/episodes.hpp"

#include <pybind11/stl.h>

#include <algorithm>

#include "convert.hpp"

namespace nardy::python {
namespace {

using FlagArray = py::array_t<bool, py::array::c_style>;

void reset(Episodes& episodes, std::string_view board, int opening,
           std::optional<std::pair<int, int>> roll, const FlagArray& chosen, int threads) {
  const Setup setup{
      .board = board_of(board),
      .opening = static_cast<Opening>(opening),
      .first_roll = roll ? std::optional(checked_dice(roll->first, roll->second)) : std::nullopt};
  const std::span flags(chosen.data(), static_cast<std::size_t>(chosen.size()));
  const GilReleased released;
  episodes.reset(setup, flags, interruptible(threads));
}

void step(Episodes& episodes, const ByteArray& action_array, int threads) {
  const std::span actions(action_array.data(), static_cast<std::size_t>(action_array.size()));
  const GilReleased released;
  episodes.step(actions, interruptible(threads));
}

/// (observations, action masks).
py::tuple observe(const Episodes& episodes, int player) {
  const py::ssize_t count = std::ssize(episodes.all());
  ByteArray observations({count, py::ssize_t{kObservationBytes}});
  py::array_t<std::int8_t> masks({count, py::ssize_t{kActionCount}});
  std::uint8_t* observation = observations.mutable_data();
  std::int8_t* mask = masks.mutable_data();
  for (const Episode& episode : episodes.all()) {
    episode.observe(player, observation, mask);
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
      .def("reset", &reset)
      .def("step", &step)
      .def("observe", &observe)
      .def("movers", &column<int, &Episode::mover>)
      .def("points", &column<double, &Episode::points>)
      .def("forfeited", &column<bool, &Episode::forfeited>);
}

}  // namespace nardy::python
