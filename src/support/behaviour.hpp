// Which release's methods the engine follows.
#pragma once

#include <cstdint>

namespace nardy {

/// A new one is added whenever the same job, with the same weights, would come to other sums. The
/// earlier ones stay, so that a checkpoint goes on under the methods that began it.
enum class Behaviour : std::uint8_t { kFirst = 1, kLatest = 2 };

}  // namespace nardy
