#include "eval/kernels/kernels.hpp"

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "rules/error.hpp"
#include "support/lazy.hpp"

#if defined(NARDY_X86) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace nardy {
namespace {

#ifdef NARDY_X86
struct Features {
  bool avx2;    ///< With POPCNT, BMI and BMI2.
  bool avx512;  ///< With the BW, VL, VNNI and VBMI2 extensions.
};

Features processor_features() {
#ifdef _MSC_VER
  std::array<int, 4> basic{};
  std::array<int, 4> extended{};
  __cpuid(basic.data(), 1);
  __cpuidex(extended.data(), 7, 0);
  const auto all = [](auto bits, unsigned wanted) { return (bits & wanted) == wanted; };
  const auto saved_registers = all(basic[2], 1U << 27) ? _xgetbv(0) : 0;
  return {.avx2 = all(saved_registers, 0x06) && all(extended[1], (1U << 3) | (1U << 5) | (1U << 8)),
          .avx512 = all(saved_registers, 0xE6) && all(extended[1], (1U << 16) | (3U << 30)) &&
                    all(extended[2], (1U << 6) | (1U << 11))};
#else
  return {.avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                  __builtin_cpu_supports("bmi2"),
          .avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                    __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512vbmi2")};
#endif
}
#endif

/// The tiers that run here, the best last.
std::vector<const Kernels*> usable_tiers() {
  std::vector<const Kernels*> tiers{&kPortableKernels};
#ifdef NARDY_X86
  const Features features = processor_features();
  if (features.avx2) {
    tiers.push_back(&kAvx2Kernels);
  }
  if (features.avx2 && features.avx512) {
    tiers.push_back(&kAvx512Kernels);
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
