// The topics of nardy._core, one source file each.
#pragma once

#include <pybind11/pybind11.h>

namespace nardy::python {

namespace py = pybind11;
using py::literals::operator""_a;

void bind_errors(py::module_& module);
void bind_rules(py::module_& module);
void bind_positions(py::module_& module);
void bind_notation(py::module_& module);
void bind_play(py::module_& module);
void bind_batches(py::module_& module);
void bind_models(py::module_& module);
void bind_stakes(py::module_& module);
void bind_analysis(py::module_& module);
void bind_commands(py::module_& module);
void bind_rows(py::module_& module);
void bind_search(py::module_& module);
void bind_quick_calls(py::module_& module);
void bind_rollouts(py::module_& module);
void bind_jobs(py::module_& module);
void bind_players(py::module_& module);
void bind_games(py::module_& module);
void bind_review(py::module_& module);
void bind_episodes(py::module_& module);
void bind_training(py::module_& module);
void bind_backend(py::module_& module);

}  // namespace nardy::python
