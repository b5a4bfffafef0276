// The networks that come with nardy: the files of python/nardy/weights, wherever a build has them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "rules/rules.hpp"
#include "support/behaviour.hpp"

namespace nardy {

struct Model;
struct Network;

enum class Size : std::uint8_t { kDefault, kLarge };

/// In the order of Size.
inline constexpr const char* kSizeNames[]{"default", "large"};

/// Gives the contents of a file such as "long-large.safetensors", or throws InvalidWeights.
using WeightsSource = std::string (*)(const std::string& file);

/// Each front end names its source before the first evaluation.
void set_weights_source(WeightsSource source);

std::string shipped_weights(Variant variant, Size size = Size::kDefault);

/// Read on first use, and then kept.
const std::shared_ptr<const Network>& shipped_network(Variant variant, Size size);

/// The weights are read only once an evaluator is made.
Model shipped_model(Size size = Size::kDefault, Behaviour behaviour = Behaviour::kLatest);

/// The cube networks describe the games, and so serve every evaluator.
Model with_cube_network(Model model);

}  // namespace nardy
