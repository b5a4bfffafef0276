#include "engine/weights/architecture.hpp"

#include <cstring>
#include <string>
#include <utility>

#include "eval/chances.hpp"
#include "eval/network/luck.hpp"
#include "search/cube_states.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

using std::to_string;
using Shape = std::vector<std::uint64_t>;

struct Widths {
  std::uint64_t inputs;
  std::uint64_t first;
  std::uint64_t second;
  std::uint64_t third;
  std::uint64_t outputs;
};

template <typename T>
std::vector<T> tensor(const TensorFile& file, const std::string& name, const Shape& shape) {
  const std::string type = "int" + to_string(8 * sizeof(T));
  std::uint64_t count = 1;
  for (const std::uint64_t extent : shape) {
    count *= extent;
  }
  const auto found = file.tensors.find(name);
  if (found == file.tensors.end() || found->second.type != type || found->second.shape != shape ||
      found->second.bytes.size() != count * sizeof(T)) {
    throw InvalidWeights("the architecture needs '" + name + "' as " + type + spell_shape(shape));
  }
  std::vector<T> values(count);
  found->second.bytes.copy(reinterpret_cast<char*>(values.data()), count * sizeof(T));
  return values;
}

void check_width(const std::string& layer, std::uint64_t width, unsigned step, unsigned most) {
  if (width == 0 || width > most || width % step != 0) {
    throw InvalidWeights(layer + " must be a multiple of " + to_string(step) + " wide, up to " +
                         to_string(most) + ", not " + to_string(width));
  }
}

FirstLayer first_layer(const TensorFile& file, const std::string& prefix, std::uint64_t inputs,
                       std::uint64_t width) {
  check_width("the first layer", width, kFirstTile, kMaxWidth);
  const auto weights = tensor<std::int16_t>(file, prefix + "first.weight", {inputs, width});
  return {weights, tensor<std::int16_t>(file, prefix + "first.bias", {width})};
}

Stack stack(const TensorFile& file, const std::string& prefix, const Widths& widths, bool squared) {
  check_width("the second layer", widths.second, kSecondTile, kMaxUpperWidth);
  check_width("the third layer", widths.third, kThirdTile, kMaxUpperWidth);
  const auto dense = [&](const char* name, std::uint64_t inputs, std::uint64_t outputs, int tile) {
    const auto weights = tensor<std::int16_t>(file, prefix + name + ".weight", {inputs, outputs});
    return Dense(weights, tensor<std::int32_t>(file, prefix + name + ".bias", {outputs}), tile);
  };
  return {.second = dense("second", widths.first, widths.second, kSecondTile),
          .third = dense("third", widths.second, widths.third, kThirdTile),
          .output = dense("output", widths.third, widths.outputs, kOutputTile),
          .shift = squared ? kFormat2Shift : kFormat1Shift,
          .squared = squared};
}

PruningNetwork pruning_network(const TensorFile& file, const std::string& prefix,
                               PruneLimits narrow, PruneLimits wide) {
  const auto output = tensor<std::int16_t>(file, prefix + "output.weight", {kPruningWidth, 1});
  return {.first = first_layer(file, prefix, kCheckerInputs, kPruningWidth),
          .output = {output.begin(), output.end()},
          .narrow = narrow,
          .wide = wide};
}

void refuse_wrapping(const std::string& network, int unit) {
  if (unit >= 0) {
    throw InvalidWeights("the sum of unit " + to_string(unit) + " in the first layer of '" +
                         network + "' could leave 16 bits");
  }
}

Perceptron perceptron(const TensorFile& file, Variant variant, const Json& described,
                      const std::string& name, std::uint64_t outputs) {
  if (text_of(described["inputs"]) != "2" || text_of(described["activation"]) != "squared") {
    throw InvalidWeights("'" + name + "' has the input set '" + text_of(described["inputs"]) +
                         "' and the activation '" + text_of(described["activation"]) +
                         "', and this release runs 2 and squared; it may need a newer nardy");
  }
  const Shape hidden = naturals(described, "widths");
  const std::uint64_t stacks = described["stacks"].natural("stacks");
  if (hidden.size() != 3 || (stacks != 1 && stacks != kPhaseCount)) {
    throw InvalidWeights("'" + name + "' must have three widths, and 1 or 3 stacks");
  }
  const Widths widths{.inputs = kSideInputs,
                      .first = hidden[0],
                      .second = hidden[1],
                      .third = hidden[2],
                      .outputs = outputs};
  Perceptron made{.inputs = InputSet::kSides,
                  .first = first_layer(file, name + ".", widths.inputs, widths.first),
                  .stacks = {}};
  refuse_wrapping(name, made.first.unit_that_may_wrap(kSideCheckerInputs, kMaxCheckers,
                                                      feature_limits(variant)));
  for (std::uint64_t i = 0; i < stacks; ++i) {
    made.stacks.push_back(stack(file, name + "." + to_string(i) + ".", widths, true));
  }
  return made;
}

Buckets buckets_of(const Json& described) {
  std::vector<int> bounds;
  for (const std::uint64_t bound : naturals(described, "pip_bounds")) {
    if (bound > kMaxCheckers * kBar ||
        (!bounds.empty() && std::cmp_less_equal(bound, bounds.back()))) {
      throw InvalidWeights("'pip_bounds' must be pip counts in ascending order");
    }
    bounds.push_back(static_cast<int>(bound));
  }
  return Buckets(bounds);
}

/// Row `row` of the tensor of limits: the plays, and the margin in thousandths of a point.
PruneLimits prune_limits(const TensorFile& file, std::size_t row) {
  const auto limits = tensor<std::int16_t>(file, "pruning.limits", {2, 2});
  if (limits[2 * row] < 1 || limits[(2 * row) + 1] < 0) {
    throw InvalidWeights("'pruning.limits' must keep a play, within a margin of 0 or more");
  }
  return {.plays = static_cast<std::size_t>(limits[2 * row]),
          .margin = limits[(2 * row) + 1] / 1000.0};
}

}  // namespace

Network read_format_1(const TensorFile& file, Variant variant) {
  const auto bias = file.tensors.find("first.bias");
  const Widths widths{.inputs = kBoardInputs,
                      .first = bias == file.tensors.end() ? 0 : bias->second.bytes.size() / 2,
                      .second = 64,
                      .third = 32,
                      .outputs = kChanceCount};
  const std::string runs =
      "inputs 1, evaluator 352-" + to_string(widths.first) + "-64-32-5, sifter 260-128-1";
  if (const std::string named = text_of(file.header["architecture"]); named != runs) {
    throw InvalidWeights("made for the architecture '" + named + "', and this release runs '" +
                         runs + "'");
  }
  Perceptron evaluator{.inputs = InputSet::kBoard,
                       .first = first_layer(file, "", widths.inputs, widths.first),
                       .stacks = {}};
  evaluator.stacks.push_back(stack(file, "", widths, false));
  return {.variant = variant,
          .buckets = {},
          .evaluators = {std::move(evaluator)},
          .pruning = pruning_network(file, "sifter.", {.plays = 5, .margin = 0.07},
                                     {.plays = 8, .margin = 0.14}),
          .luck = std::nullopt,
          .knows_options = false,
          .digest = text_of(file.header["sha256"])};
}

Network read_format_2(const TensorFile& file, Variant variant) {
  const Json& evaluator = file.header["architecture"]["evaluator"];
  const Json& luck = file.header["architecture"]["luck"];
  const Buckets buckets = buckets_of(evaluator);
  std::vector<Perceptron> evaluators;
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    const std::string name = buckets.size() == 1 ? "evaluator" : "bucket" + to_string(i);
    evaluators.push_back(perceptron(file, variant, evaluator, name, kChanceCount));
  }
  PruningNetwork pruning =
      pruning_network(file, "pruning.", prune_limits(file, 0), prune_limits(file, 1));
  refuse_wrapping("pruning",
                  pruning.first.unit_that_may_wrap(kCheckerInputs, 2 * kMaxCheckers, {}));
  return {.variant = variant,
          .buckets = buckets,
          .evaluators = std::move(evaluators),
          .pruning = std::move(pruning),
          .luck = luck.members().empty()
                      ? std::nullopt
                      : std::optional(perceptron(file, variant, luck, "luck", kLuckOutputs)),
          .knows_options = tensor<std::int16_t>(file, "knows_options", {1})[0] != 0,
          .digest = text_of(file.header["sha256"])};
}

Perceptron read_cube_network(const TensorFile& file, Variant variant) {
  return perceptron(file, variant, file.header["architecture"], "cube", kCubeStates);
}

}  // namespace nardy
