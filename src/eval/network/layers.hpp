// The layers of a network, laid out as the kernels read them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include "eval/kernels/kernels.hpp"
#include "support/prefetch.hpp"

namespace nardy {

/// The right shift of the upper layers' sums, in each format of weights.
inline constexpr int kFormat1Shift = 12;
inline constexpr int kFormat2Shift = 8;

/// Starts every array on a cache line, so that no vector load straddles two.
template <typename T>
struct CacheAligned {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{64};

  CacheAligned() = default;
  template <typename U>
  explicit CacheAligned(const CacheAligned<U>& /*other*/) {}

  T* allocate(std::size_t n) { return static_cast<T*>(::operator new(n * sizeof(T), kAlignment)); }
  void deallocate(T* items, std::size_t /*n*/) { ::operator delete(items, kAlignment); }
  bool operator==(const CacheAligned&) const = default;
};

template <typename T>
using AlignedVector = std::vector<T, CacheAligned<T>>;

/// A layer that is kept up to date as inputs change.
class FirstLayer {
 public:
  /// `weights` are [inputs][width].
  FirstLayer(std::span<const std::int16_t> weights, std::span<const std::int16_t> biases);

  [[nodiscard]] int width() const { return static_cast<int>(biases_.size()); }

  [[nodiscard]] SparseLayer view() const {
    return {.rows = rows_.data(), .biases = biases_.data(), .inputs = inputs_, .width = width()};
  }

  /// The first unit whose sum could leave 16 bits, or -1. The first `checker_inputs` inputs count
  /// up to `checkers` checkers between them, and each of the rest stays within its limit.
  [[nodiscard]] int unit_that_may_wrap(int checker_inputs, int checkers,
                                       std::span<const std::uint8_t> limits) const;

 private:
  int inputs_;  ///< Rounded up to a multiple of kInputStep.
  AlignedVector<std::int16_t> rows_;
  AlignedVector<std::int16_t> biases_;
};

/// A first layer's sums for the inputs that it last saw.
class Accumulator {
 public:
  /// The update that gives the same sums as from scratch, for the price of the inputs that changed.
  /// The caller must make it. Another layer than the last one does start from scratch.
  Update update_to(const SparseLayer& layer, const std::uint8_t* inputs) {
    if (state_.empty()) {
      state_.resize(layer.width + (layer.inputs / 2));
    }
    return {.now = inputs,
            .before = reinterpret_cast<std::uint8_t*>(state_.data() + layer.width),
            .sums = state_.data(),
            .afresh = std::exchange(rows_, layer.rows) != layer.rows};
  }

  void forget() { rows_ = nullptr; }
  void prefetch() const { nardy::prefetch(state_.data(), state_.size() * sizeof(std::int16_t)); }

 private:
  const std::int16_t* rows_ = nullptr;  ///< Of the last layer. All of them must have one shape.
  AlignedVector<std::int16_t> state_;   ///< The sums, and then the inputs, two to an item.
};

/// A layer after the first.
class Dense {
 public:
  /// `weights` are [inputs][outputs]. The outputs are padded to a whole number of tiles.
  Dense(std::span<const std::int16_t> weights, std::span<const std::int32_t> biases, int tile);

  [[nodiscard]] DenseLayer view() const {
    return {.weights = weights_.data(),
            .biases = biases_.data(),
            .width = static_cast<int>(biases_.size())};
  }

 private:
  AlignedVector<std::int16_t> weights_;
  AlignedVector<std::int32_t> biases_;
};

/// The way from a first layer's units to the outputs.
struct Stack {
  Dense second;
  Dense third;
  Dense output;
  int shift;  ///< This and the next as in UpperLayers.
  bool squared;

  [[nodiscard]] UpperLayers view() const {
    return {.second = second.view(),
            .third = third.view(),
            .output = output.view(),
            .shift = shift,
            .squared = squared};
  }
};

}  // namespace nardy
