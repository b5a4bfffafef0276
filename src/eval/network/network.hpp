// The weights of one game's two networks: the evaluator, and the small sifter of moves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>
#include <span>
#include <string>
#include <vector>

#include "eval/features/inputs.hpp"
#include "eval/kernels/kernels.hpp"

namespace nardy {

/// The fraction bits of first-layer weights, and of every hidden unit.
inline constexpr int kUnitBits = 10;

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
struct FirstLayer {
  AlignedVector<std::int16_t> rows;  ///< [kInputCount][width]
  AlignedVector<std::int16_t> biases;

  [[nodiscard]] int width() const { return static_cast<int>(biases.size()); }
};

/// A first layer's sums for the inputs that it last saw.
class Accumulator {
 public:
  explicit Accumulator(const FirstLayer& layer) : layer_(&layer), sums_(layer.biases) {}

  /// The same sums as from scratch, for the price of the inputs that changed.
  const std::int16_t* update(const Kernels& tier, const Inputs& inputs) {
    tier.update(layer_->rows.data(), layer_->width(), inputs.data(), seen_.data(), sums_.data());
    return sums_.data();
  }

 private:
  alignas(64) Inputs seen_{};
  const FirstLayer* layer_;
  AlignedVector<std::int16_t> sums_;
};

class Network {
 public:
  /// Gives the little-endian bytes of a named tensor, or none if there is no such tensor.
  using TensorSource = std::function<std::span<const std::byte>(const std::string& name)>;

  /// Copies the tensors that docs/training.md lists. Throws InvalidArgument if one does not fit.
  Network(Variant variant, const TensorSource& tensors);

  [[nodiscard]] Variant variant() const { return variant_; }
  [[nodiscard]] const FirstLayer& first() const { return first_; }
  [[nodiscard]] const FirstLayer& sifter_first() const { return sifter_first_; }

  [[nodiscard]] UpperLayers upper() const {
    return {.second = second_.view(), .third = third_.view(), .output = output_.view()};
  }

  [[nodiscard]] SifterLayers sifter() const {
    return {.rows = sifter_first_.rows.data(), .output = sifter_output_.data()};
  }

 private:
  struct Dense {
    Dense(const TensorSource& tensors, const std::string& name, int inputs, int outputs);
    [[nodiscard]] DenseLayer view() const {
      return {.weights = weights.data(), .biases = biases.data()};
    }

    AlignedVector<std::int16_t> weights;
    AlignedVector<std::int32_t> biases;
  };

  Variant variant_;
  FirstLayer first_;
  Dense second_;
  Dense third_;
  Dense output_;
  FirstLayer sifter_first_;
  AlignedVector<std::int16_t> sifter_output_;
};

}  // namespace nardy
