// Asks the processor for memory that will soon be needed.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nardy {

/// Only a hint, which compilers that lack it leave out.
inline void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t bytes) {
#ifdef __GNUC__
  constexpr std::size_t kLineBytes = 64;
  for (std::size_t offset = 0; offset < bytes; offset += kLineBytes) {
    __builtin_prefetch(static_cast<const char*>(first) + offset);
  }
#endif
}

/// For a loop that writes a long array from its start. The place need not lie within the array.
inline void prefetch_ahead(const void* now) {
  constexpr std::uintptr_t kDistance = 2048;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(now) + kDistance), 1);
}

}  // namespace nardy
