// The BLAKE2b hash of RFC 7693.
#pragma once

#include <cstdint>
#include <string_view>

namespace nardy {

/// The unkeyed digest of 8 bytes, as a little-endian number.
std::uint64_t blake2b_64(std::string_view text);

}  // namespace nardy
