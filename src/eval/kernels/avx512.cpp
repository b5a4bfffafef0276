// The kernels for AVX-512 with its BW and DQ extensions: Skylake, Zen 4 and later.
#ifdef NARDY_X86

#include "eval/kernels/vector/x86.hpp"
// The operations come first.
#include "eval/kernels/vector/tier.hpp"

namespace nardy {

constinit const Kernels kAvx512Kernels = vector_kernels("avx512", avx2_threats);

}  // namespace nardy

#endif
