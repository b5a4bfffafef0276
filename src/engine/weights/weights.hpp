// Networks from weights files, accepted and refused as Python's Network.load does it.
#pragma once

#include <memory>
#include <string_view>

#include "eval/network/network.hpp"

namespace nardy {

/// Throws InvalidWeights.
std::shared_ptr<const Network> parse_network(std::string_view contents, Variant variant);

/// `path` is UTF-8. Throws InvalidWeights, naming the file.
std::shared_ptr<const Network> load_network(std::string_view path, Variant variant);

/// The contents of the game's file in python/nardy/weights, which the build embeds.
std::string_view shipped_weights(Variant variant);

std::shared_ptr<const Network> shipped_network(Variant variant);

}  // namespace nardy
