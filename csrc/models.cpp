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
#include "search/analysis.hpp"
#include "support/lazy.hpp"

namespace nardy::python {
namespace {

/// pybind11 cannot hold a pointer to const, and no binding changes a network.
std::shared_ptr<Network> held(const std::shared_ptr<const Network>& network) {
  return std::const_pointer_cast<Network>(network);
}

/// `function` takes uint8[N, 2, 26], and returns a C-contiguous float32[N, 5] or raises.
Model model_of(py::function function) {
  // The last copy of a model may be dropped by a thread that does not hold the GIL.
  const std::shared_ptr<py::function> shared(new py::function(std::move(function)),
                                             [](const py::function* owned) {
                                               const GilHeld gil;
                                               delete owned;
                                             });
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

  py::class_<Player>(module, "Player").def(py::init<Model, int>());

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
