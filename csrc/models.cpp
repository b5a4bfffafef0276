// Networks and the other kinds of evaluator.
#include <pybind11/stl.h>

#include <map>
#include <memory>
#include <span>

#include "convert.hpp"
#include "eval/endings/bearoff.hpp"
#include "eval/evaluator.hpp"
#include "eval/network/network.hpp"
#include "search/analysis.hpp"
#include "support/lazy.hpp"

namespace nardy::python {
namespace {

std::shared_ptr<Network> make_network(const Rules& rules,
                                      const std::map<std::string, std::string>& tensors) {
  return std::make_shared<Network>(rules.variant, [&](const std::string& name) {
    const auto found = tensors.find(name);
    return found == tensors.end() ? std::span<const std::byte>()
                                  : std::as_bytes(std::span(found->second));
  });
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
      throw InvalidArgument("the evaluator must return five numbers for each board");
    }
    std::copy_n(answer.data(), answer.size(), chances);
  });
}

}  // namespace

void bind_models(py::module_& module) {
  py::class_<Network, std::shared_ptr<Network>>(module, "Network").def(py::init(&make_network));

  py::class_<Model>(module, "Model")
      .def_static("random", [] { return Model(); })
      .def_static("greedy", &greedy_model)
      .def_static("network",
                  [](std::shared_ptr<Network> net) { return network_model(std::move(net)); })
      .def_static("external", &model_of);

  py::class_<Player>(module, "Player").def(py::init<Model, int>());

  module.def("simd", [] { return kernels().name; });
  module.def("rolls_to_finish", [](std::string_view board) {
    const Side side = board_of(board).mine;
    if (!side.all_home()) {
      throw InvalidArgument("the bear-off table needs every checker home");
    }
    return lazy<OneSidedTable>().rolls_to_finish(side);
  });
}

}  // namespace nardy::python
