#include "eval/kernels/kernels.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "support/lazy.hpp"

#if defined(NARDY_X86) && defined(_MSC_VER)
#include <intrin.h>
#elif defined(NARDY_X86)
#include <cpuid.h>
#endif

namespace nardy {
namespace {

#ifdef NARDY_X86
struct Features {
  bool avx2;    ///< With POPCNT, BMI and BMI2.
  bool avx512;  ///< With the DQ and BW extensions.
};

struct Registers {
  std::uint32_t a = 0, b = 0, c = 0, d = 0;
};

#ifdef _MSC_VER
Registers cpuid(int leaf) {
  std::array<int, 4> answer{};
  __cpuidex(answer.data(), leaf, 0);
  return std::bit_cast<Registers>(answer);
}

std::uint64_t saved_state() { return _xgetbv(0); }
#else
Registers cpuid(int leaf) {
  Registers answer;
  __cpuid_count(leaf, 0, answer.a, answer.b, answer.c, answer.d);
  return answer;
}

std::uint64_t saved_state() {
  std::uint32_t low = 0;  // NOLINT(misc-const-correctness)
  __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
}
#endif

/// Asks the processor, since not every toolchain's runtime has __builtin_cpu_supports.
Features processor_features() {
  const auto all = [](std::uint64_t bits, std::uint32_t wanted) {
    return (bits & wanted) == wanted;
  };
  constexpr std::uint32_t kPopcntAndXsave = (1U << 23) | (1U << 27);
  constexpr std::uint32_t kBmiAvx2Bmi2 = (1U << 3) | (1U << 5) | (1U << 8);
  constexpr std::uint32_t kAvx512DqBw = (1U << 16) | (1U << 17) | (1U << 30);
  // The system must also save the wide registers when it switches threads.
  constexpr std::uint32_t kYmmState = 0x06;
  constexpr std::uint32_t kZmmState = 0xE6;

  if (cpuid(0).a < 7 || !all(cpuid(1).c, kPopcntAndXsave)) {
    return {};
  }
  const Registers extended = cpuid(7);
  const std::uint64_t saved = saved_state();
  return {.avx2 = all(saved, kYmmState) && all(extended.b, kBmiAvx2Bmi2),
          .avx512 = all(saved, kZmmState) && all(extended.b, kAvx512DqBw)};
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
#elif defined(__wasm_simd128__)
  tiers.push_back(&kSimd128Kernels);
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
  throw InvalidArgument(
      "bad_simd", "NARDY_SIMD is '" + std::string(wanted) + "', but this processor runs " + names);
}

struct ChosenTier {
  const Kernels* tier = choose_tier();
};

}  // namespace

const Kernels& kernels() { return *lazy<ChosenTier>().tier; }

}  // namespace nardy
