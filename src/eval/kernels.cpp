#include "eval/kernels.hpp"

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "rules/error.hpp"
#include "support/lazy.hpp"

#if defined(NARDY_AVX2) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace nardy {
namespace {

#ifdef NARDY_AVX2
bool has_avx2() {
#ifdef _MSC_VER
  std::array<int, 4> basic{};
  std::array<int, 4> extended{};
  __cpuid(basic.data(), 1);
  __cpuidex(extended.data(), 7, 0);
  const bool system_saves_vectors = (basic[2] & (1 << 27)) != 0 && (_xgetbv(0) & 6) == 6;
  return system_saves_vectors && (extended[1] & (1 << 5)) != 0;
#else
  return __builtin_cpu_supports("avx2");
#endif
}
#endif

/// The tiers that run here, the best last.
std::vector<const Kernels*> usable_tiers() {
  std::vector<const Kernels*> tiers{&kPortableKernels};
#ifdef NARDY_AVX2
  if (has_avx2()) {
    tiers.push_back(&kAvx2Kernels);
  }
#elif defined(__aarch64__) || defined(_M_ARM64)
  tiers.push_back(&kNeonKernels);
#endif
  return tiers;
}

const Kernels* choose_tier() {
  const std::vector<const Kernels*> tiers = usable_tiers();
  const char* const wanted = std::getenv("NARDY_SIMD");
  if (wanted == nullptr || *wanted == '\0') {
    return tiers.back();
  }
  std::string names;
  for (const Kernels* tier : tiers) {
    if (std::string(wanted) == tier->name) {
      return tier;
    }
    names += (names.empty() ? "" : ", ") + std::string(tier->name);
  }
  throw InvalidArgument("NARDY_SIMD is '" + std::string(wanted) + "', but this processor runs " +
                        names);
}

struct ChosenTier {
  const Kernels* tier = choose_tier();
};

}  // namespace

const Kernels& kernels() { return *lazy<ChosenTier>().tier; }

}  // namespace nardy
