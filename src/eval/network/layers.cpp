#include "eval/network/layers.hpp"

#include <algorithm>
#include <utility>

namespace nardy {
namespace {

std::size_t rounded_up(std::size_t count, std::size_t step) {
  return (count + step - 1) / step * step;
}

}  // namespace

FirstLayer::FirstLayer(std::span<const std::int16_t> weights,
                       std::span<const std::int16_t> unit_biases)
    : inputs(static_cast<int>(rounded_up(weights.size() / unit_biases.size(), kInputStep))),
      rows(weights.begin(), weights.end()),
      biases(unit_biases.begin(), unit_biases.end()) {
  rows.resize(inputs * biases.size());
}

int FirstLayer::unit_that_may_wrap(int checker_inputs, int checkers,
                                   std::span<const std::uint8_t> limits) const {
  const std::size_t units = biases.size();
  std::vector<int> lowest(units);
  std::vector<int> highest(units);
  const std::int16_t* row = rows.data();
  // At worst every checker raises the one input that weighs most.
  for (int input = 0; input < checker_inputs; ++input, row += units) {
    for (std::size_t unit = 0; unit < units; ++unit) {
      lowest[unit] = std::min(lowest[unit], checkers * row[unit]);
      highest[unit] = std::max(highest[unit], checkers * row[unit]);
    }
  }
  for (const int limit : limits) {
    for (std::size_t unit = 0; unit < units; ++unit) {
      lowest[unit] += std::min(limit * row[unit], 0);
      highest[unit] += std::max(limit * row[unit], 0);
    }
    row += units;
  }
  for (std::size_t unit = 0; unit < units; ++unit) {
    if (!std::in_range<std::int16_t>(biases[unit] + lowest[unit]) ||
        !std::in_range<std::int16_t>(biases[unit] + highest[unit])) {
      return static_cast<int>(unit);
    }
  }
  return -1;
}

void Accumulator::start(const FirstLayer& layer) {
  state_.resize(layer.biases.size() + (layer.inputs / 2));
  std::fill(std::ranges::copy(layer.biases, state_.begin()).out, state_.end(), 0);
  layer_ = &layer;
}

Dense::Dense(std::span<const std::int16_t> weights, std::span<const std::int32_t> biases, int tile)
    : biases_(biases.begin(), biases.end()) {
  const std::size_t outputs = biases.size();
  const std::size_t inputs = weights.size() / outputs;
  biases_.resize(rounded_up(outputs, tile));
  weights_.resize(inputs * biases_.size());
  for (std::size_t input = 0; input < inputs; ++input) {
    for (std::size_t output = 0; output < outputs; ++output) {
      const std::size_t pair = ((output / tile) * (inputs / 2)) + (input / 2);
      weights_[(2 * ((pair * tile) + (output % tile))) + (input % 2)] =
          weights[(input * outputs) + output];
    }
  }
}

}  // namespace nardy
