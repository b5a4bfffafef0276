// The release. The build and the Python package take their version from here.
#pragma once

namespace nardy {

inline constexpr const char* kRelease = "0.2.0";

}  // namespace nardy
