#include "eval/network/layers.hpp"

#include <algorithm>
#include <utility>

namespace nardy {
namespace {

std::size_t rounded_up(std::size_t count, std::size_t step) {
  return (count + step - 1) / step * step;
}

/// Where a SparseLayer of this width keeps a unit.
std::size_t place_of(std::size_t unit, std::size_t width) {
  constexpr std::size_t kRun = kFirstTile / 2;
  const std::size_t half = unit / (width / 2);
  const std::size_t rest = unit % (width / 2);
  return (rest / kRun * kFirstTile) + (half * kRun) + (rest % kRun);
}

/// Where its rows have the weight of an input, for the unit at a place.
std::size_t weight_at(std::size_t place, std::size_t input, std::size_t inputs) {
  return (((place / kFirstTile * inputs) + input) * kFirstTile) + (place % kFirstTile);
}

}  // namespace

FirstLayer::FirstLayer(std::span<const std::int16_t> weights, std::span<const std::int16_t> biases)
    : inputs_(static_cast<int>(rounded_up(weights.size() / biases.size(), kInputStep))),
      rows_(inputs_ * biases.size()),
      biases_(biases.size()) {
  constexpr std::size_t kRun = kFirstTile / 2;
  const std::size_t units = biases.size();
  for (std::size_t unit = 0; unit < units; unit += kRun) {
    const std::size_t place = place_of(unit, units);
    std::copy_n(&biases[unit], kRun, &biases_[place]);
    for (std::size_t input = 0; input < weights.size() / units; ++input) {
      std::copy_n(&weights[(input * units) + unit], kRun, &rows_[weight_at(place, input, inputs_)]);
    }
  }
}

int FirstLayer::unit_that_may_wrap(int checker_inputs, int checkers,
                                   std::span<const std::uint8_t> limits) const {
  const std::size_t units = biases_.size();
  std::vector<int> lowest(units);
  std::vector<int> highest(units);
  for (std::size_t first = 0; first < units; first += kFirstTile) {
    const std::int16_t* row = &rows_[weight_at(first, 0, inputs_)];
    // At worst every checker raises the one input that weighs most.
    for (int input = 0; input < checker_inputs; ++input, row += kFirstTile) {
      for (std::size_t i = 0; i < kFirstTile; ++i) {
        lowest[first + i] = std::min(lowest[first + i], checkers * row[i]);
        highest[first + i] = std::max(highest[first + i], checkers * row[i]);
      }
    }
    for (const int limit : limits) {
      for (std::size_t i = 0; i < kFirstTile; ++i) {
        lowest[first + i] += std::min(limit * row[i], 0);
        highest[first + i] += std::max(limit * row[i], 0);
      }
      row += kFirstTile;
    }
  }
  for (std::size_t unit = 0; unit < units; ++unit) {
    const std::size_t place = place_of(unit, units);
    if (!std::in_range<std::int16_t>(biases_[place] + lowest[place]) ||
        !std::in_range<std::int16_t>(biases_[place] + highest[place])) {
      return static_cast<int>(unit);
    }
  }
  return -1;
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
