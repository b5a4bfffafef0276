#include "capi/status.hpp"

#include <array>
#include <new>

#include "support/error.hpp"

namespace nardy::capi {
namespace {

/// Fixed in size, so that a lack of memory can be reported too.
thread_local constinit std::array<char, 1024> last_error{};

}  // namespace

nardy_status fail(nardy_status status, std::string_view cause) noexcept {
  last_error[cause.copy(last_error.data(), last_error.size() - 1)] = '\0';
  return status;
}

nardy_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const InvalidPosition& error) {
    return fail(NARDY_INVALID_POSITION, error.what());
  } catch (const InvalidWeights& error) {
    return fail(NARDY_INVALID_WEIGHTS, error.what());
  } catch (const Error& error) {
    return fail(NARDY_INVALID_ARGUMENT, error.what());
  } catch (const std::bad_alloc&) {
    return fail(NARDY_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return fail(NARDY_INTERNAL_ERROR, error.what());
  } catch (...) {
    return fail(NARDY_INTERNAL_ERROR, "an unknown exception was thrown");
  }
}

}  // namespace nardy::capi

const char* nardy_last_error() { return nardy::capi::last_error.data(); }
