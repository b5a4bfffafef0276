// Networks and the other kinds of evaluator.
#include <pybind11/stl.h>

#include <memory>

#include "convert.hpp"
#include "engine/engine.hpp"
#include "engine/weights/shipped.hpp"
#include "engine/weights/tensor_file.hpp"
#include "engine/weights/weights.hpp"
#include "eval/endings/bearoff.hpp"
#include "eval/evaluator.hpp"
#include "eval/network/network.hpp"
#include "json.hpp"
#include "rules/facts.hpp"
#include "rules/json_forms.hpp"
#include "search/analysis.hpp"
#include "search/outsider.hpp"
#include "support/lazy.hpp"

namespace nardy::python {
namespace {

/// pybind11 cannot hold a pointer to const, and no binding changes a network.
std::shared_ptr<Network> held(const std::shared_ptr<const Network>& network) {
  return std::const_pointer_cast<Network>(network);
}

/// Its last copy may be dropped by a thread that does not hold the GIL.
std::shared_ptr<py::function> shared_function(py::function function) {
  return {new py::function(std::move(function)), [](const py::function* owned) {
            const GilHeld gil;
            delete owned;
          }};
}

/// Each function takes `(boards, stakes, dice)` or `(boards, stakes, doubled)`, and has checked
/// what it returns.
class PythonOutsider final : public Outsider {
 public:
  PythonOutsider(py::function plays, py::function cube_actions, std::size_t games_at_once)
      : plays_(shared_function(std::move(plays))),
        cube_actions_(shared_function(std::move(cube_actions))),
        games_at_once_(games_at_once) {}

  [[nodiscard]] std::size_t games_at_once() const override { return games_at_once_; }

  [[nodiscard]] std::vector<Board> plays(std::span<const Question> questions) const override {
    const GilHeld gil;
    ByteArray dice({questions.size(), std::size_t{2}});
    for (std::size_t i = 0; i < questions.size(); ++i) {
      dice.mutable_at(i, 0) = questions[i].dice.high;
      dice.mutable_at(i, 1) = questions[i].dice.low;
    }
    const auto after = ask(*plays_, questions, dice).cast<ByteArray>();
    std::vector<Board> boards(questions.size());
    for (std::size_t i = 0; i < boards.size(); ++i) {
      boards[i] = Board::from_array(after.data(i));
    }
    return boards;
  }

  [[nodiscard]] std::vector<ActionKind> cube_actions(std::span<const Question> questions,
                                                     bool doubled) const override {
    const GilHeld gil;
    const Json words = from_python(ask(*cube_actions_, questions, py::bool_(doubled)));
    std::vector<ActionKind> actions;
    for (const Json& word : words.items()) {
      actions.push_back(word.string() == "roll"
                            ? ActionKind::kTurn
                            : static_cast<ActionKind>(word.choice(kActionNames, "action")));
    }
    return actions;
  }

 private:
  static py::object ask(py::handle function, std::span<const Question> questions, py::handle last) {
    ByteArray boards({questions.size(), std::size_t{2}, std::size_t{kColumns}});
    for (std::size_t i = 0; i < questions.size(); ++i) {
      questions[i].board.to_array(boards.mutable_data(i));
    }
    const Json stakes =
        Json::array_of(questions, [](const Question& each) { return to_json(each.stakes); });
    return call(function, py::make_tuple(boards, stakes, last));
  }

  std::shared_ptr<py::function> plays_;
  std::shared_ptr<py::function> cube_actions_;
  std::size_t games_at_once_;
};

/// `function` takes uint8[N, 2, 26], and returns a C-contiguous float32[N, 5] or raises.
Model model_of(py::function function) {
  const std::shared_ptr<py::function> shared = shared_function(std::move(function));
  return external_model([shared](const std::uint8_t* boards, std::size_t count, float* chances) {
    const GilHeld gil;
    ByteArray shown({count, std::size_t{2}, std::size_t{kColumns}});
    std::copy_n(boards, shown.size(), shown.mutable_data());  // NumPy's copy lets go of the GIL.
    const auto answer = call(*shared, shown).cast<py::array_t<float, py::array::c_style>>();
    if (static_cast<std::size_t>(answer.size()) != count * kChanceCount) {
      throw InvalidArgument("bad_evaluator",
                            "the evaluator must return five numbers for each board");
    }
    std::copy_n(answer.data(), answer.size(), chances);
  });
}

Behaviour behaviour_of(int number) {
  return static_cast<Behaviour>(
      within(number, 1, static_cast<int>(Behaviour::kLatest), "behaviour"));
}

Model under(int behaviour, Model model) {
  model.behaviour = behaviour_of(behaviour);
  return model;
}

/// The package calls this once, as it is imported.
void set_weights_folder(const std::string& path) {
  static const std::string folder = path;
  set_weights_source(
      [](const std::string& file) { return read_weights_file(folder + "/" + file); });
}

}  // namespace

void bind_models(py::module_& module) {
  module.def("set_weights_folder", &set_weights_folder);
  py::class_<Network, std::shared_ptr<Network>>(module, "Network")
      .def(py::init([](std::string_view contents) { return held(parse_network(contents)); }))
      .def_property_readonly("game", [](const Network& net) { return facts_of(net.variant).name; })
      .def_readonly("digest", &Network::digest)
      .def("warning", &warning_for);

  py::class_<TensorFile>(module, "TensorFile")
      .def(py::init([](const py::bytes& contents) { return TensorFile(contents); }),
           py::keep_alive<1, 2>())
      .def("header", [](const TensorFile& file) { return file.header; })
      .def("checksum", &TensorFile::checksum)
      .def("tensors", [](const TensorFile& file) {
        py::list tensors;
        for (const auto& [name, tensor] : file.tensors) {
          tensors.append(py::make_tuple(name, tensor.type, tensor.shape, py::bytes(tensor.bytes)));
        }
        return tensors;
      });

  py::class_<Model>(module, "Model")
      .def_static("random", [](int behaviour) { return under(behaviour, Model()); })
      .def_static("greedy", [](int behaviour) { return under(behaviour, greedy_model()); })
      .def_static("network",
                  [](std::shared_ptr<Network> network, int behaviour) {
                    return network_model(std::move(network), behaviour_of(behaviour));
                  })
      .def_static("noisy", &noisy_model)
      .def_static("external", &model_of);

  py::class_<Player>(module, "Player")
      .def(py::init([](Model model, int depth, bool uses_cube) {
        return Player{.model = std::move(model), .depth = depth, .uses_cube = uses_cube};
      }))
      .def_static("outsider", [](py::function plays, py::function cube_actions, std::size_t games) {
        return Player{.model = {},
                      .outsider = std::make_shared<PythonOutsider>(std::move(plays),
                                                                   std::move(cube_actions), games)};
      });

  module.def("simd", [] { return kernels().name; });
  module.def("rolls_to_finish", [](std::string_view board) {
    const Side side = board_of(board).mine;
    if (!side.all_home()) {
      throw InvalidArgument("not_all_home", "the bear-off table needs every checker home");
    }
    return lazy<OneSidedTable>().rolls_to_finish(side);
  });
}

}  // namespace nardy::python
