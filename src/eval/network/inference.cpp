#include "eval/network/inference.hpp"

#include <algorithm>
#include <utility>

namespace nardy {
namespace {

constexpr std::size_t kRowBytes = 2 * kSideInputs;
static_assert(kMostInputs <= kRowBytes);

}  // namespace

Inference::Inference(const Rules& rules, std::span<const Perceptron> perceptrons,
                     const Buckets& buckets)
    : rules_(rules),
      perceptrons_(perceptrons),
      buckets_(buckets),
      stride_(perceptrons[0].stacks[0].view().output.width),
      inputs_(kMostBoardsEncoded * kRowBytes),
      units_(kMostBoardsEncoded * perceptrons[0].first.width()) {}

/// Each stage runs on a group of boards before the next begins, so that its weights stay in the
/// first-level cache.
const std::int32_t* Inference::run(std::span<const Query> queries) {
  outputs_.resize(std::max(outputs_.size(), queries.size() * stride_));
  sort_by_bucket(queries);
  const int width = perceptrons_[0].first.width();
  for (std::span<const Job> rest = jobs_; !rest.empty();) {
    const auto jobs = rest.first(std::min(rest.size(), kMostBoardsEncoded));
    encode(queries, jobs);
    activate(queries, jobs);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      const auto& stacks = perceptrons_[jobs[i].bucket].stacks;
      const Stack& stack = stacks[stacks.size() > 1 ? static_cast<std::size_t>(jobs[i].phase) : 0];
      tier_->propagate(stack.view(), width, &units_[i * width], &outputs_[jobs[i].query * stride_]);
    }
    rest = rest.subspan(jobs.size());
  }
  return outputs_.data();
}

/// One bucket's weights fit the second-level cache, and all of them together do not. Within a
/// bucket the boards keep their order, since neighbours tend to be alike.
void Inference::sort_by_bucket(std::span<const Query> queries) {
  jobs_.resize(queries.size());
  with_game(rules_, [&]<Game G>(const G& game) {
    for (std::uint32_t i = 0; i < queries.size(); ++i) {
      const Board& board = *queries[i].board;
      const auto bucket = static_cast<std::uint16_t>(buckets_.of(game, board));
      jobs_[i] = {.query = i, .bucket = bucket, .phase = phase_of<G>(board)};
    }
  });
  if (std::ranges::is_sorted(jobs_, {}, &Job::bucket)) {
    return;
  }
  unsorted_ = jobs_;
  bucket_starts_.assign(perceptrons_.size(), 0);
  for (const Job& job : unsorted_) {
    ++bucket_starts_[job.bucket];
  }
  std::uint32_t start = 0;
  for (std::uint32_t& count : bucket_starts_) {
    start += std::exchange(count, start);
  }
  for (const Job& job : unsorted_) {
    jobs_[bucket_starts_[job.bucket]++] = job;
  }
}

void Inference::encode(std::span<const Query> queries, std::span<const Job> jobs) {
  std::array<const Board*, kMostBoardsEncoded> boards;
  std::ranges::transform(jobs, boards.begin(), [&](Job job) { return queries[job.query].board; });
  if (perceptrons_[0].inputs == InputSet::kSides) {
    encode_batch(rules_, std::span(boards).first(jobs.size()), inputs_.data());
    return;
  }
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    with_game(rules_,
              [&](const auto& game) { encode_board(game, *boards[i], &inputs_[i * kRowBytes]); });
  }
}

/// Writes the first layer's units.
void Inference::activate(std::span<const Query> queries, std::span<const Job> jobs) {
  const int sides = perceptrons_[0].inputs == InputSet::kSides ? 2 : 1;
  std::array<Update, 2 * kMostBoardsEncoded> updates;
  for (std::size_t first = 0, end = 0; first < jobs.size(); first = end) {
    const std::size_t bucket = jobs[first].bucket;
    const SparseLayer layer = perceptrons_[bucket].first.view();
    Update* next = updates.data();
    for (; end < jobs.size() && jobs[end].bucket == bucket; ++end) {
      const Query& query = queries[jobs[end].query];
      LineMemory& memory = memories_[(2 * query.line) + (bucket % 2)];
      const int mover = memory.guess_mover(*query.board);
      const std::uint8_t* const inputs = &inputs_[end * kRowBytes];
      *next++ = memory[mover].update_to(layer, inputs);
      if (sides == 2) {
        *next++ = memory[1 - mover].update_to(layer, inputs + kSideInputs);
      }
    }
    tier_->activate(layer, updates.data(), sides, static_cast<int>(end - first),
                    &units_[first * layer.width]);
  }
}

}  // namespace nardy
