// The commands, for the transports to carry.
#include <pybind11/stl.h>

#include <array>
#include <exception>

#include "commands/exchange.hpp"
#include "commands/gnubg_dialogue.hpp"
#include "commands/schema.hpp"
#include "eval/network/network.hpp"
#include "gil.hpp"
#include "json.hpp"

namespace nardy::python {
namespace {

/// Letting go of the GIL costs more than a short request does.
constexpr std::size_t kShortRequest = 4096;

constexpr std::array kPaces{"instant", "search", "deep_search", "job"};

Service make_service(Json rules, std::optional<int> depth, std::optional<int> level,
                     const std::vector<std::shared_ptr<Network>>& networks, int threads,
                     bool boards, std::optional<int> most_depth,
                     std::optional<std::int64_t> most_trials,
                     std::optional<std::size_t> longest_line) {
  return {.rules = std::move(rules),
          .depth = depth,
          .level = level,
          .networks = {networks.begin(), networks.end()},
          .threads = threads,
          .boards = boards,
          .most_depth = most_depth,
          .most_trials = most_trials,
          .longest_line = longest_line};
}

std::unique_ptr<Exchange> read_request(const Service& service, std::string_view text,
                                       std::string_view name) {
  std::optional<GilReleased> released;
  if (text.size() > kShortRequest) {
    released.emplace();
  }
  return std::make_unique<Exchange>(service, text, name);
}

/// `listener` gets what a Listener does, and stops the work by raising.
py::bytes finish_exchange(Exchange& exchange, py::handle listener) {
  std::exception_ptr raised;
  {
    std::optional<GilReleased> released;
    if (exchange.pace() != Pace::kInstant) {
      released.emplace();
    }
    exchange.finish([&](std::string_view line) {
      const GilHeld gil;
      try {
        if (PyErr_CheckSignals() != 0) {
          throw py::error_already_set();
        }
        if (!listener.is_none()) {
          call(listener, py::bytes(line));
        }
      } catch (const py::error_already_set&) {
        raised = std::current_exception();
      }
      return !raised;
    });
  }
  if (raised) {
    std::rethrow_exception(raised);
  }
  return exchange.reply();
}

}  // namespace

void bind_commands(py::module_& module) {
  module.attr("PROTOCOL_VERSION") = kProtocolVersion;
  module.def("json_schema", [] { return json_schema(); });
  py::class_<Service>(module, "Service")
      .def(py::init(&make_service))
      .def("read", &read_request, py::keep_alive<0, 1>());
  py::class_<GnubgDialogue>(module, "GnubgDialogue")
      .def(py::init<const Service&, bool, bool>(), py::keep_alive<1, 2>())
      .def("reply", [](GnubgDialogue& self, const std::string& line) {
        const GilReleased released;
        return self.reply(line);
      });
  py::class_<Exchange>(module, "Exchange")
      .def_property_readonly("id", &Exchange::id)
      .def_property_readonly("name", &Exchange::name)
      .def_property_readonly("error", &Exchange::error)
      .def_property_readonly(
          "pace",
          [](const Exchange& self) { return kPaces.at(static_cast<std::size_t>(self.pace())); })
      .def_property_readonly("stopped", &Exchange::stopped)
      .def("fields", &Exchange::fields)
      .def("has",
           [](const Exchange& self, const char* name) { return !self.fields()[name].is_null(); })
      .def("rules",
           [](const Exchange& self) { return self.service().rules_with(self.fields()["rules"]); })
      .def("amend", &Exchange::amend)
      .def("stop", &Exchange::stop)
      .def("finish", &finish_exchange);
}

}  // namespace nardy::python
