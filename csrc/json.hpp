// JSON values to and from Python's. A binding may take or return a Json like any other type.
#pragma once

#include "bindings.hpp"
#include "support/json.hpp"

namespace nardy::python {

py::object to_python(const Json& json);

/// Takes tuples and NumPy's numbers too. Anything else becomes its repr, which no field accepts
/// and a message can show.
Json from_python(py::handle value, int depth = 0);

/// Sets Python's error from its `type`, `code`, `values` and `message`.
void raise_error(const Json& form);

}  // namespace nardy::python

template <>
struct pybind11::detail::type_caster<nardy::Json> {
  PYBIND11_TYPE_CASTER(nardy::Json, const_name("object"));

  bool load(handle source, bool /*convert*/) {
    value = nardy::python::from_python(source);
    return true;
  }

  static handle cast(const nardy::Json& json, return_value_policy /*policy*/, handle /*parent*/) {
    return nardy::python::to_python(json).release();
  }
};
