// Networks and the other kinds of evaluator.
#include "models.hpp"

#include <pybind11/stl.h>

#include <memory>

#include "convert.hpp"
#include "engine/engine.hpp"
#include "engine/jobs.hpp"
#include "engine/weights/shipped.hpp"
#include "engine/weights/tensor_file.hpp"
#include "engine/weights/weights.hpp"
#include "eval/endings/bearoff.hpp"
#include "eval/evaluator.hpp"
#include "eval/network/network.hpp"
#include "json.hpp"
#include "play/levels.hpp"
#include "rules/facts.hpp"
#include "support/lazy.hpp"

namespace nardy::python {
namespace {

/// pybind11 cannot hold a pointer to const, and no binding changes a network.
std::shared_ptr<Network> held(const std::shared_ptr<const Network>& network) {
  return std::const_pointer_cast<Network>(network);
}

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

/// The package calls this once, as it is imported.
void set_weights_folder(const std::string& path) {
  static const std::string folder = path;
  set_weights_source(
      [](const std::string& file) { return read_weights_file(folder + "/" + file); });
}

}  // namespace

Model model_for(const py::object& judge, int behaviour, int level) {
  const auto methods = static_cast<Behaviour>(
      within(behaviour, 1, static_cast<int>(Behaviour::kLatest), "behaviour"));
  if (py::isinstance<py::str>(judge)) {
    const auto policy = static_cast<Policy>(from_python(judge).choice(kPolicyNames, "policy"));
    return policy_model(policy, {.make = {}, .behaviour = methods});
  }
  if (!py::isinstance<Network>(judge)) {
    return model_of(judge);
  }
  Model model = network_model(judge.cast<std::shared_ptr<Network>>(), methods);
  const double noise = level == 0 ? 0 : kLevels.at(level - 1).noise;
  return noise > 0 ? noisy_model(std::move(model), noise) : model;
}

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
      .def("check", &TensorFile::check)
      .def("checksum", &TensorFile::checksum)
      .def("tensors", [](const TensorFile& file) {
        py::list tensors;
        for (const auto& [name, tensor] : file.tensors) {
          tensors.append(py::make_tuple(name, tensor.type, tensor.shape, py::bytes(tensor.bytes)));
        }
        return tensors;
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
