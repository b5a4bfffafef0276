#include "engine/weights/shipped.hpp"

#include "engine/weights/architecture.hpp"
#include "engine/weights/weights.hpp"
#include "support/lazy.hpp"

namespace nardy {
namespace {

// cmake/embed.cmake writes a file's length, and then its bytes as little-endian words.
constexpr std::uint64_t kLong[] = {
#include "long.inc"
};
constexpr std::uint64_t kLongLarge[] = {
#include "long-large.inc"
};
constexpr std::uint64_t kBackgammon[] = {
#include "backgammon.inc"
};
constexpr std::uint64_t kBackgammonLarge[] = {
#include "backgammon-large.inc"
};
constexpr std::uint64_t kLongCube[] = {
#include "long-cube.inc"
};
constexpr std::uint64_t kBackgammonCube[] = {
#include "backgammon-cube.inc"
};

/// By Variant and Size.
constexpr const std::uint64_t* kFiles[][2] = {{kLong, kLongLarge}, {kBackgammon, kBackgammonLarge}};
constexpr const std::uint64_t* kCubeFiles[] = {kLongCube, kBackgammonCube};

std::string_view contents_of(const std::uint64_t* words) {
  return {reinterpret_cast<const char*>(words + 1), static_cast<std::size_t>(words[0])};
}

template <Variant V>
struct UnpackedCube {
  Perceptron network =
      read_cube_network(TensorFile(contents_of(kCubeFiles[static_cast<int>(V)])), V);
};

const Perceptron& cube_network(Variant variant) {
  return variant == Variant::kBackgammon ? lazy<UnpackedCube<Variant::kBackgammon>>().network
                                         : lazy<UnpackedCube<Variant::kLongNardy>>().network;
}

template <Variant V, Size S>
struct Unpacked {
  Model model = network_model(parse_network(shipped_weights(V, S), V));
};

template <Variant V>
const Model& unpacked(Size size) {
  return size == Size::kLarge ? lazy<Unpacked<V, Size::kLarge>>().model
                              : lazy<Unpacked<V, Size::kDefault>>().model;
}

}  // namespace

std::string_view shipped_weights(Variant variant, Size size) {
  return contents_of(kFiles[static_cast<int>(variant)][static_cast<int>(size)]);
}

Model shipped_model(Size size) {
  const auto make = [size](const Rules& rules, std::size_t cache_slots) {
    return with_game(rules, [&]<Game G>(const G& /*game*/) {
      return unpacked<G::kVariant>(size).make(rules, cache_slots);
    });
  };
  return {.make = make, .has_tables = true};
}

Model with_cube_network(Model model) {
  model.cube_network = &cube_network;
  return model;
}

}  // namespace nardy
