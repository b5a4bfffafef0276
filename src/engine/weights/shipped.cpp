#include "engine/weights/shipped.hpp"

#include <atomic>

#include "engine/weights/architecture.hpp"
#include "engine/weights/weights.hpp"
#include "eval/evaluator.hpp"
#include "rules/facts.hpp"
#include "support/lazy.hpp"

namespace nardy {
namespace {

constinit std::atomic<WeightsSource> weights_source = nullptr;

std::string contents_of(Variant variant, const char* suffix) {
  const std::string file = std::string(facts_of(variant).name) + suffix + ".safetensors";
  const WeightsSource source = weights_source;
  if (source == nullptr) {
    throw InvalidWeights("weights_missing", "this build has no {file}", {{"file", file}});
  }
  return source(file);
}

template <Variant V>
struct CubeNetwork {
  Perceptron network = read_cube_network(TensorFile(contents_of(V, "-cube")), V);
};

const Perceptron& cube_network(Variant variant) {
  return variant == Variant::kBackgammon ? lazy<CubeNetwork<Variant::kBackgammon>>().network
                                         : lazy<CubeNetwork<Variant::kLongNardy>>().network;
}

template <Variant V, Size S>
struct Shipped {
  std::shared_ptr<const Network> network = parse_network(shipped_weights(V, S), V);
};

template <Variant V>
const std::shared_ptr<const Network>& network_of(Size size) {
  return size == Size::kLarge ? lazy<Shipped<V, Size::kLarge>>().network
                              : lazy<Shipped<V, Size::kDefault>>().network;
}

}  // namespace

void set_weights_source(WeightsSource source) { weights_source = source; }

std::string shipped_weights(Variant variant, Size size) {
  return contents_of(variant, size == Size::kLarge ? "-large" : "");
}

const std::shared_ptr<const Network>& shipped_network(Variant variant, Size size) {
  return variant == Variant::kBackgammon ? network_of<Variant::kBackgammon>(size)
                                         : network_of<Variant::kLongNardy>(size);
}

Model shipped_model(Size size, Behaviour behaviour) {
  const auto make = [=](const Rules& rules, std::size_t cache_slots) {
    return network_model(shipped_network(rules.variant, size), behaviour).make(rules, cache_slots);
  };
  return {.make = make, .has_tables = true, .behaviour = behaviour};
}

Model with_cube_network(Model model) {
  model.cube_network = &cube_network;
  return model;
}

}  // namespace nardy
