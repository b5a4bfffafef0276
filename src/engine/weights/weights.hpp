// The one reader of weights files. docs/training.md gives their formats.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "eval/network/network.hpp"

namespace nardy {

/// Throws InvalidWeights, also if the file is not for the `wanted` game.
std::shared_ptr<const Network> parse_network(std::string_view contents,
                                             std::optional<Variant> wanted = {});

/// A path is UTF-8. These throw InvalidWeights, naming the file.
std::string read_weights_file(std::string_view name);
std::shared_ptr<const Network> load_network(std::string_view path, Variant variant);

}  // namespace nardy
