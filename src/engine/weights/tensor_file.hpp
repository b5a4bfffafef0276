// The container of weights: a safetensors file with a checksummed header. See docs/training.md.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"
#include "support/json.hpp"

namespace nardy {

struct Tensor {
  std::string type;  ///< As NumPy names it.
  std::vector<std::uint64_t> shape;
  std::string_view bytes;
};

/// A string itself, nothing for null, and any other value as JSON.
std::string text_of(const Json& value);

/// A list of whole numbers, or none if there is no such member. Throws InvalidArgument.
std::vector<std::uint64_t> naturals(const Json& holder, const char* name);

/// Such as "[64, 32]".
std::string spell_shape(const std::vector<std::uint64_t>& shape);

/// A view of a file's contents, which must outlive it.
struct TensorFile {
  /// Throws InvalidWeights unless the parts fit together. It does not compare the checksum.
  explicit TensorFile(std::string_view contents);

  /// Of the architecture, where that is an object, and of every tensor's name, type, shape and
  /// bytes.
  [[nodiscard]] std::string checksum() const;

  /// Its format. Throws InvalidWeights unless it is an undamaged file of this kind.
  int check(std::string_view kind, int newest_format) const;

  Json header;  ///< What nardy says of the file; empty if another program wrote it.
  std::map<std::string, Tensor> tensors;
};

}  // namespace nardy
