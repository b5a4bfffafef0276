// The kernels of a tier, from the operations that its file has defined.
#pragma once

#include "eval/kernels/vector/features.hpp"
#include "eval/kernels/vector/layers.hpp"

namespace nardy {
namespace {

constexpr Kernels vector_kernels(const char* name, Threats (*threats)(const Attack&)) noexcept {
  return {.name = name,
          .activate = activate,
          .propagate = propagate,
          .score = score_plays<Hidden>,
          .threats = threats,
          .sides_at_once = kBytes,
          .encode = encode};
}

}  // namespace
}  // namespace nardy
