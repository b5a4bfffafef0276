#include "json.hpp"

#include <limits>

#include "support/error.hpp"

namespace nardy::python {
namespace {

template <typename Object = py::object>
Object owned(PyObject* made) {
  if (made == nullptr) {
    throw py::error_already_set();
  }
  return py::reinterpret_steal<Object>(made);
}

py::object text_to_python(const std::string& text) {
  if (PyObject* const made = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogatepass")) {
    return owned(made);
  }
  PyErr_Clear();  // A message may quote the bytes of a damaged file.
  return owned(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

std::string text_from_python(py::handle text) {
  return owned<py::bytes>(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogatepass"));
}

Json integer_from_python(const py::object& number) {
  int overflow = 0;
  const std::int64_t small = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
  if (overflow == 0) {
    return small;
  }
  const std::uint64_t vast = PyLong_AsUnsignedLongLong(number.ptr());
  if (PyErr_Occurred() == nullptr) {
    return vast;
  }
  PyErr_Clear();
  const double real = PyLong_AsDouble(number.ptr());
  if (PyErr_Occurred() == nullptr) {
    return real;
  }
  PyErr_Clear();
  return overflow * std::numeric_limits<double>::max();
}

}  // namespace

py::object to_python(const Json& json) {
  switch (json.kind()) {
    case Json::Kind::kNull: break;
    case Json::Kind::kBool: return py::bool_(json.boolean());
    case Json::Kind::kInteger: return py::int_(json.integer());
    case Json::Kind::kVast: return py::int_(json.natural());
    case Json::Kind::kReal: return py::float_(json.number());
    case Json::Kind::kString: return text_to_python(json.string());
    case Json::Kind::kArray: {
      py::list items;
      for (const Json& item : json.items()) {
        items.append(to_python(item));
      }
      return items;
    }
    case Json::Kind::kObject: {
      py::dict members;
      for (const Json::Member& member : json.members()) {
        members[text_to_python(member.name)] = to_python(member.value);
      }
      return members;
    }
  }
  return py::none();
}

Json from_python(py::handle value, int depth) {
  PyObject* const raw = value.ptr();
  if (depth > Json::kDeepest) {
    throw ParseError("nested_too_deeply", "the JSON is nested too deeply");
  }
  if (value.is_none()) {
    return nullptr;
  }
  if (PyBool_Check(raw)) {
    return raw == Py_True;
  }
  if (PyLong_Check(raw)) {
    return integer_from_python(py::reinterpret_borrow<py::object>(value));
  }
  if (PyFloat_Check(raw)) {
    return PyFloat_AsDouble(raw);
  }
  if (PyUnicode_Check(raw)) {
    return text_from_python(value);
  }
  if (PyDict_Check(raw)) {
    Json::Object members;
    for (const auto& [name, item] : py::reinterpret_borrow<py::dict>(value)) {
      members.emplace_back(text_from_python(py::str(name)), from_python(item, depth + 1));
    }
    return members;
  }
  if (PyList_Check(raw) || PyTuple_Check(raw)) {
    Json items = Json::array();
    for (const py::handle item : value) {
      items.push(from_python(item, depth + 1));
    }
    return items;
  }
  if (py::hasattr(value, "tolist")) {
    return from_python(value.attr("tolist")(), depth + 1);
  }
  return Json::object({{"python", text_from_python(py::repr(value))}});
}

}  // namespace nardy::python
