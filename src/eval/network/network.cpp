#include "eval/network/network.hpp"

#include <cstring>

#include "eval/chances.hpp"
#include "eval/network/logistic.hpp"
#include "rules/error.hpp"

namespace nardy {
namespace {

static_assert(kUnitBits + kWeightBits == kLogitBits);

template <typename T>
AlignedVector<T> read(const Network::TensorSource& tensors, const std::string& name,
                      std::size_t count) {
  const std::span<const std::byte> bytes = tensors(name);
  if (bytes.size() != count * sizeof(T)) {
    throw InvalidArgument("tensor '" + name + "' has " + std::to_string(bytes.size()) +
                          " bytes, and the architecture needs " +
                          std::to_string(count * sizeof(T)));
  }
  AlignedVector<T> values(count);
  std::memcpy(values.data(), bytes.data(), bytes.size());
  return values;
}

FirstLayer read_first(const Network::TensorSource& tensors, const std::string& name,
                      std::size_t inputs, std::size_t width) {
  FirstLayer layer{.rows = read<std::int16_t>(tensors, name + ".weight", inputs * width),
                   .biases = read<std::int16_t>(tensors, name + ".bias", width)};
  layer.rows.resize(kInputCount * width);
  return layer;
}

std::size_t first_width(const Network::TensorSource& tensors) {
  const std::size_t width = tensors("first.bias").size() / sizeof(std::int16_t);
  if (width == 0 || width > kMaxWidth || width % kWidthStep != 0) {
    throw InvalidArgument("the first layer must be a multiple of 128 wide, up to 1024, not " +
                          std::to_string(width));
  }
  return width;
}

}  // namespace

Network::Dense::Dense(const TensorSource& tensors, const std::string& name, int inputs, int outputs)
    : biases(read<std::int32_t>(tensors, name + ".bias", outputs)) {
  const std::size_t rows = inputs;
  const std::size_t columns = outputs;
  const std::size_t padded = std::max(outputs, kOutputWidth);
  const auto stored = read<std::int16_t>(tensors, name + ".weight", rows * columns);
  biases.resize(padded);
  weights.resize(rows * padded);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      weights[(2 * (((row / 2) * padded) + column)) + (row % 2)] = stored[(row * columns) + column];
    }
  }
}

Network::Network(Variant variant, const TensorSource& tensors)
    : variant_(variant),
      first_(read_first(tensors, "first", kInputCount, first_width(tensors))),
      second_(tensors, "second", first_.width(), kSecondWidth),
      third_(tensors, "third", kSecondWidth, kThirdWidth),
      output_(tensors, "output", kThirdWidth, kChanceCount),
      sifter_first_(read_first(tensors, "sifter.first", kCheckerInputs, kSifterWidth)),
      sifter_output_(read<std::int16_t>(tensors, "sifter.output.weight", kSifterWidth)) {}

}  // namespace nardy
