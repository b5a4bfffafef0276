// The weights that are built in, so that the library needs no file at run time.
#pragma once

#include <cstdint>
#include <string_view>

#include "eval/evaluator.hpp"

namespace nardy {

enum class Size : std::uint8_t { kDefault, kLarge };

/// The contents of a file in python/nardy/weights, which the build embeds.
std::string_view shipped_weights(Variant variant, Size size = Size::kDefault);

/// The weights are unpacked only once an evaluator is made.
Model shipped_model(Size size = Size::kDefault);

/// The cube networks describe the games, and so serve every evaluator.
Model with_cube_network(Model model);

}  // namespace nardy
