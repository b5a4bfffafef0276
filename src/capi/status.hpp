// Where exceptions end, and become a status and a message.
#pragma once

#include <string_view>

#include "capi/nardy.h"

namespace nardy::capi {

/// Keeps `cause` for nardy_last_error(), and returns `status`.
nardy_status fail(nardy_status status, std::string_view cause) noexcept;

/// To be called in a catch block.
nardy_status status_of_exception() noexcept;

template <typename Body>
nardy_status guarded(const Body& body) noexcept {
  try {
    return body();
  } catch (...) {
    return status_of_exception();
  }
}

}  // namespace nardy::capi
