// Text to values and back. A text comes as a Json, which takes any string and names a wrong type.
#include <pybind11/stl.h>

#include "convert.hpp"
#include "json.hpp"
#include "notation/diagram.hpp"
#include "notation/ids.hpp"
#include "notation/picture.hpp"
#include "notation/plays.hpp"
#include "notation/position_id.hpp"
#include "notation/position_text.hpp"
#include "notation/stakes_text.hpp"
#include "notation/view.hpp"
#include "rules/json_forms.hpp"
#include "support/terminal.hpp"

namespace nardy::python {
namespace {

/// (position, dice, stakes, doubled, player).
py::tuple id_tuple(const Situation& id) {
  return py::make_tuple(id.position, id.dice, id.stakes, id.doubled, id.player);
}

void bind_plays(py::module_& module) {
  module.def("read_play", [](const Position& position, Dice dice, const Json& text, int seat) {
    const Numbering names = name_numbers(position.rules, seat);
    return read_play(position, dice, text.string("a play"), names).bits();
  });
  module.def("play_text", [](const Position& position, std::uint32_t bits) {
    return play_text(position, Play(bits));
  });
  module.def("read_dice", [](const Json& text) { return read_dice(text.string("dice")); });
}

void bind_positions_as_text(py::module_& module) {
  module.def("rules_text", rules_text);
  module.def("position_text", position_text);
  module.def("position_id", [](const py::bytes& board) { return position_id(board_of(board)); });
  module.def("parse_position", [](const Json& text, const Json& fixed) {
    return parse_position(text.string("a position"), fixed);
  });
  module.def("read_position", [](const Json& text, const Json& fixed) {
    const GivenPosition given = read_position(text.string("a position"), fixed);
    return py::make_tuple(given.position, given.dice, given.stakes);
  });
  module.def("diagram", [](const Position& position, const Json& last) {
    return diagram(position, steps_from_json(last));
  });
  module.def("view", view_json);
  module.def("seen_name", [](const std::string& play, const Rules& rules, int seat) {
    return renumbered(play, name_numbers(rules, seat));
  });
}

void bind_pictures(py::module_& module) {
  module.def("svg", [](const Position& position, std::optional<std::uint32_t> bits,
                       std::optional<Dice> dice, bool flipped, int width) {
    return svg_text(position,
                    {bits ? std::optional(Play(*bits)) : std::nullopt, dice, flipped, width});
  });
  module.def("pixels", [](const Position& position, const std::vector<int>& dice) {
    ByteArray image({kPictureHeight, kPictureWidth, 3});
    paint_pixels(position, dice, image.mutable_data());
    return image;
  });
}

void bind_ids(py::module_& module) {
  py::class_<Situation>(module, "Situation")
      .def(py::init([](const Position& position, std::optional<Dice> dice, const Stakes& stakes,
                       bool doubled, int player) {
        const Situation situation{position, dice, stakes, doubled, player};
        check_situation(situation);
        return situation;
      }))
      .def("xgid", xgid_text)
      .def("gnubg_id", gnubg_id_text);
  module.def("find_id", [](const Json& text) -> py::object {
    const std::optional<Situation> id = find_id(text.string("an ID"));
    return id ? py::object(id_tuple(*id)) : py::none();
  });
}

}  // namespace

void bind_notation(py::module_& module) {
  bind_plays(module);
  bind_positions_as_text(module);
  bind_pictures(module);
  bind_ids(module);
  module.def("printable", [](const Json& text) { return printable(text.string()); });
  module.def("table_text", [](const std::vector<TextRow>& rows, std::string_view alignment) {
    return table_text(rows, alignment);
  });
  module.def("stakes_text", stakes_text);
  module.def("read_stakes", read_stakes);
  module.def("with_options", with_options);
  module.def("stated_stakes", [](int cube, int owner, int length, std::array<int, 2> score,
                                 std::array<bool, 3> flags) {
    const auto [crawford, jacoby, beavers] = flags;
    return stated_stakes(
        {cube, static_cast<Owner>(owner), length, score, crawford, jacoby, beavers});
  });
}

}  // namespace nardy::python
