// Runs perceptrons on batches of boards, paying only for the inputs that changed.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "eval/network/line_memory.hpp"
#include "eval/network/network.hpp"
#include "eval/query.hpp"

namespace nardy {

/// One thread's own. The outputs are a pure function of the board, whatever came before.
class Inference {
 public:
  /// One perceptron for each of the buckets. They must outlive this.
  Inference(const Rules& rules, std::span<const Perceptron> perceptrons,
            const Buckets& buckets = {});

  /// The outputs of one board, padded to a whole tile.
  [[nodiscard]] std::size_t stride() const { return stride_; }

  /// stride() outputs for each query, with kLogitBits fraction bits. Valid until the next call.
  const std::int32_t* run(std::span<const Query> queries);

 private:
  struct Job {
    std::uint32_t query;
    std::uint16_t bucket;
    Phase phase;
  };

  void sort_by_bucket(std::span<const Query> queries);
  void encode(std::span<const Query> queries, std::span<const Job> jobs);
  void activate(std::span<const Query> queries, std::span<const Job> jobs);

  Rules rules_;
  const Kernels* tier_ = &kernels();
  std::span<const Perceptron> perceptrons_;
  Buckets buckets_;
  std::size_t stride_;

  /// Two for each line, so that a game that wavers between neighbouring buckets keeps both.
  std::array<LineMemory, 2 * kLines> memories_;
  std::vector<Job> unsorted_;
  std::vector<Job> jobs_;
  std::vector<std::uint32_t> bucket_starts_;
  AlignedVector<std::uint8_t> inputs_;
  AlignedVector<std::int16_t> units_;
  std::vector<std::int32_t> outputs_;
};

}  // namespace nardy
