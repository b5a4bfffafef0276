// What a nardy_result is.
#pragma once

#include <variant>
#include <vector>

#include "engine/results.hpp"

namespace nardy::capi {

using Answer = std::variant<Evaluation, std::vector<RankedMove>, CubeAnalysis>;

}  // namespace nardy::capi

struct nardy_result {
  nardy::capi::Answer answer;
};
