// The calls that programs make by the million, one position at a time.
//
// Their work takes a microsecond or so, which pybind11's dispatch and a Python constructor would
// each double. So they use Python's C API directly, and fill in Python's objects themselves.
#include "capi/engine.hpp"
#include "convert.hpp"
#include "rules/game.hpp"

namespace nardy::python {
namespace {

using Arguments = PyObject* const*;

template <py::object (*Body)(Arguments)>
PyObject* guarded(PyObject* /*module*/, Arguments arguments, Py_ssize_t /*count*/) {
  try {
    return Body(arguments).release().ptr();
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (...) {
    py::detail::try_translate_exceptions();
  }
  return nullptr;
}

py::object checked(PyObject* made) {
  if (made == nullptr) {
    throw py::error_already_set();
  }
  return py::reinterpret_steal<py::object>(made);
}

/// An instance that no constructor has seen.
py::object blank(PyObject* type) {
  auto* const kind = reinterpret_cast<PyTypeObject*>(type);
  return checked(kind->tp_alloc(kind, 0));
}

/// `slot` is the descriptor of one of the class's __slots__.
void set_slot(PyObject* slot, const py::object& object, py::handle value) {
  if (Py_TYPE(slot)->tp_descr_set(slot, object.ptr(), value.ptr()) != 0) {
    throw py::error_already_set();
  }
}

const nardy_engine& engine_at(PyObject* address) {
  return *static_cast<const nardy_engine*>(PyLong_AsVoidPtr(address));
}

Board board_in(PyObject* bytes) {
  return board_of({PyBytes_AS_STRING(bytes), static_cast<std::size_t>(PyBytes_GET_SIZE(bytes))});
}

/// (engine's address, board, dice) gives the plays as packed uint32.
py::object legal_plays(Arguments arguments) {
  const Dice dice = dice_of(arguments[2]);
  const Board board = board_in(arguments[1]);
  PlayList plays;
  if (!board.finished()) {
    with_game(engine_at(arguments[0]).rules(),
              [&](const auto& game) { game.generate(board, dice, plays); });
  }
  py::object packed = py::bytes(nullptr, plays.size() * sizeof(Play));
  char* out = PyBytes_AS_STRING(packed.ptr());
  plays.for_each([&](Play play) {
    std::memcpy(out, &play, sizeof play);
    out += sizeof play;
  });
  return packed;
}

/// (packed plays, position, Move, the slot of its position, that of its bits) gives a list.
py::object make_moves(Arguments arguments) {
  const char* const plays = PyBytes_AS_STRING(arguments[0]);
  const Py_ssize_t count = PyBytes_GET_SIZE(arguments[0]) / Py_ssize_t{sizeof(Play)};
  py::object moves = checked(PyList_New(count));
  for (Py_ssize_t i = 0; i < count; ++i) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, plays + (i * sizeof bits), sizeof bits);
    py::object move = blank(arguments[2]);
    set_slot(arguments[3], move, arguments[1]);
    set_slot(arguments[4], move, checked(PyLong_FromUnsignedLong(bits)));
    PyList_SET_ITEM(moves.ptr(), i, move.release().ptr());
  }
  return moves;
}

/// (engine's address, board, Evaluation, the names of its fields that a cubeless search fills in),
/// at depth 0.
py::object evaluate(Arguments arguments) {
  const auto worth =
      std::get<Evaluation>(engine_at(arguments[0]).run({.board = board_in(arguments[1])}));
  const py::tuple none;
  auto* const type = reinterpret_cast<PyTypeObject*>(arguments[2]);
  py::object result = checked(PyBaseObject_Type.tp_new(type, none.ptr(), nullptr));
  Py_ssize_t field = 0;
  const auto set_next = [&](const py::object& number) {
    if (PyObject_GenericSetAttr(result.ptr(), PyTuple_GET_ITEM(arguments[3], field++),
                                number.ptr()) != 0) {
      throw py::error_already_set();
    }
  };
  const py::float_ equity(worth.equity);
  set_next(equity);
  for (const double chance : worth.chances) {
    set_next(py::float_(chance));
  }
  set_next(equity);  // It is the cubeless one too.
  set_next(py::float_(worth.uncertainty.value_or(0)));
  return result;
}

/// (engine's address, board, dice) gives the bits of the best play at depth 0.
py::object best_play(Arguments arguments) {
  const Board board = board_in(arguments[1]);
  return py::int_(engine_at(arguments[0]).best_move(board, {}, dice_of(arguments[2]), 0).bits());
}

template <py::object (*Body)(Arguments)>
PyMethodDef method(const char* name) {
  return {.ml_name = name,
          .ml_meth = reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(&guarded<Body>)),
          .ml_flags = METH_FASTCALL,
          .ml_doc = nullptr};
}

}  // namespace

void bind_quick_calls(py::module_& module) {
  static std::array methods{method<legal_plays>("legal_plays"), method<make_moves>("make_moves"),
                            method<evaluate>("evaluate"), method<best_play>("best_play"),
                            PyMethodDef{}};
  if (PyModule_AddFunctions(module.ptr(), methods.data()) != 0) {
    throw py::error_already_set();
  }
}

}  // namespace nardy::python
