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
      inputs_(kMostBoardsEncoded * kRowBytes) {}

const std::int32_t* Inference::run(std::span<const Query> queries) {
  outputs_.resize(std::max(outputs_.size(), queries.size() * stride_));
  sort_by_bucket(queries);
  for (std::span<const Job> rest = jobs_; !rest.empty();) {
    const auto jobs = rest.first(std::min(rest.size(), kMostBoardsEncoded));
    encode(queries, jobs);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      infer(queries[jobs[i].query], jobs[i], &inputs_[i * kRowBytes]);
    }
    rest = rest.subspan(jobs.size());
  }
  return outputs_.data();
}

/// One bucket's weights fit the second-level cache, and all of them together do not. Within a
/// bucket the boards keep their order, since neighbours tend to be alike.
void Inference::sort_by_bucket(std::span<const Query> queries) {
  unsorted_.resize(queries.size());
  jobs_.resize(queries.size());
  bucket_starts_.assign(perceptrons_.size(), 0);
  with_game(rules_, [&]<Game G>(const G& game) {
    for (std::uint32_t i = 0; i < queries.size(); ++i) {
      const Board& board = *queries[i].board;
      const auto bucket = static_cast<std::uint16_t>(buckets_.of(game, board));
      unsorted_[i] = {.query = i, .bucket = bucket, .phase = phase_of<G>(board)};
      ++bucket_starts_[bucket];
    }
  });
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

void Inference::infer(const Query& query, const Job& job, const std::uint8_t* inputs) {
  const auto& [input_set, first, stacks] = perceptrons_[job.bucket];
  std::unique_ptr<Memory>& memory = memories_[(2 * query.line) + (job.bucket % 2)];
  if (!memory) {
    memory = std::make_unique<Memory>();
  }
  const int mover = memory->mover.next(*query.board);
  const std::int16_t* units = memory->players[mover].update(*tier_, first, inputs);
  if (input_set == InputSet::kSides) {
    const std::int16_t* const theirs =
        memory->players[1 - mover].update(*tier_, first, inputs + kSideInputs);
    tier_->combine(units, theirs, first.width(), units_.data());
    units = units_.data();
  }
  const Stack& stack = stacks[stacks.size() > 1 ? static_cast<std::size_t>(job.phase) : 0];
  tier_->propagate(stack.view(), first.width(), units, &outputs_[job.query * stride_]);
}

}  // namespace nardy
