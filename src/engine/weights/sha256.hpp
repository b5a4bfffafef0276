// SHA-256 (FIPS 180-4), the checksum of a weights file.
#pragma once

#include <string>

namespace nardy {

/// In lower-case hexadecimal.
std::string sha256(std::string message);

}  // namespace nardy
