// Letting go of the GIL and taking it, in a way that a daemon thread survives.
//
// Before 3.14, CPython ends a thread that wants the GIL while the interpreter shuts down, by
// unwinding its stack, and that aborts in C++. Such a thread waits here for the process to end.
#pragma once

#include <chrono>
#include <memory>
#include <thread>

#include "bindings.hpp"

namespace nardy::python {

[[noreturn]] inline void wait_for_exit() {
  for (;;) {
    std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

/// Makes a call of Python's C API. Inlined into a destructor, it might lose its clean-up.
template <typename Call>
PYBIND11_NOINLINE void never_unwinding(const Call& call) {
  struct Barrier {  // NOLINT(*-special-member-functions)
    bool passed = false;
    ~Barrier() {
      if (!passed) {
        wait_for_exit();
      }
    }
  } barrier;
  call();
  barrier.passed = true;
}

class GilReleased {
 public:
  GilReleased() = default;
  GilReleased(const GilReleased&) = delete;
  GilReleased& operator=(const GilReleased&) = delete;
  ~GilReleased() {
    never_unwinding([this] { PyEval_RestoreThread(state_); });
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

class GilHeld {
 public:
  GilHeld() {
    if (Py_IsInitialized() == 0 && PyGILState_GetThisThreadState() == nullptr) {
      wait_for_exit();
    }
    never_unwinding([this] { state_ = PyGILState_Ensure(); });
  }
  GilHeld(const GilHeld&) = delete;
  GilHeld& operator=(const GilHeld&) = delete;
  ~GilHeld() {
    never_unwinding([this] { PyGILState_Release(state_); });
  }

 private:
  PyGILState_STATE state_{};
};

/// Its last copy may be dropped by a thread that does not hold the GIL.
inline std::shared_ptr<py::function> shared_function(py::function function) {
  return {new py::function(std::move(function)), [](const py::function* owned) {
            const GilHeld gil;
            delete owned;
          }};
}

/// Python code lets go of the GIL as it runs, so it needs the same care.
inline py::object call(py::handle function, py::handle argument) {
  PyObject* result = nullptr;
  never_unwinding([&] { result = PyObject_CallOneArg(function.ptr(), argument.ptr()); });
  if (result == nullptr) {
    throw py::error_already_set();
  }
  return py::reinterpret_steal<py::object>(result);
}

}  // namespace nardy::python
