#include "rollout/shards.hpp"

#include <algorithm>
#include <cmath>

#include "rules/json_forms.hpp"
#include "rules/validate.hpp"

namespace nardy {
namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";

double games_in(const Round& round) {
  return static_cast<double>(round.count) * static_cast<double>(round.starts.size());
}

Json candidate_json(const Candidate& candidate) {
  return Json::object({{"board", board_hex(candidate.board)},
                       {"opponent_on_roll", candidate.opponent_on_roll},
                       {"cube", static_cast<int>(candidate.cube)}});
}

Json piece_json(const RolloutBatch::Entry& entry, const Round& round) {
  return Json::object({{"job", entry.job},
                       {"stakes", to_json(entry.stakes)},
                       {"candidates", Json::array_of(entry.candidates, candidate_json)},
                       {"dice", entry.dice},
                       {"first", round.first},
                       {"count", round.count},
                       {"starts", Json::array_of(round.starts)}});
}

RolloutBatch::Entry entry_in(const Json& piece, const std::vector<Job>& jobs) {
  RolloutBatch::Entry entry{.job = static_cast<std::size_t>(piece["job"].natural()),
                            .dice = piece["dice"].natural()};
  if (!piece["stakes"].is_null()) {
    entry.stakes = stakes_from_json(piece["stakes"]);
  }
  for (const Json& each : piece["candidates"].items()) {
    entry.candidates.push_back(
        {.board = board_from_hex(each["board"].string(), jobs.at(entry.job).rules),
         .opponent_on_roll = each["opponent_on_roll"].boolean(),
         .cube = static_cast<FirstCube>(each["cube"].integer())});
  }
  return entry;
}

Round round_in(const Json& piece) {
  Round round{.first = piece["first"].integer(), .count = piece["count"].integer(), .starts = {}};
  for (const Json& start : piece["starts"].items()) {
    round.starts.push_back(start.natural());
  }
  return round;
}

}  // namespace

ShardCutter::ShardCutter(const RolloutBatch& batch, const StopRule& rule) : batch_(&batch) {
  for (std::size_t i = 0; i < batch.size(); ++i) {
    games_left_ += games_in(left_.emplace_back(next_round(batch[i], rule)));
  }
  skip_finished();
}

double ShardCutter::games_left() const {
  return next_ < left_.size() ? std::max(games_left_, 1.0) : 0;
}

ShardCutter::Cut ShardCutter::take(double games) {
  Cut cut{.comparison = next_, .games = 0, .shard = {}};
  Json pieces = Json::array();
  while (next_ < left_.size() && (cut.games == 0 || cut.games < games)) {
    Round& left = left_[next_];
    Round taken = left;
    if (const double wanted = std::max(games - cut.games, 1.0); wanted < games_in(left)) {
      taken.count =
          static_cast<std::int64_t>(std::ceil(wanted / static_cast<double>(left.starts.size())));
    }
    pieces.push(piece_json(batch_->entry(next_), taken));
    cut.games += games_in(taken);
    left.first += taken.count;
    left.count -= taken.count;
    next_ += left.count == 0 ? 1 : 0;
  }
  skip_finished();
  games_left_ -= cut.games;
  cut.shard = pieces.dump();
  return cut;
}

void ShardCutter::skip_finished() {
  while (next_ < left_.size() && left_[next_].count == 0) {
    ++next_;
  }
}

std::vector<std::int64_t> play_shard(const std::vector<Job>& jobs, std::string_view shard,
                                     const Execution& execution) {
  const Json pieces = Json::parse(shard, shard.size());
  RolloutBatch batch(jobs);
  std::vector<Round> rounds;
  for (const Json& piece : pieces.items()) {
    batch.enter(entry_in(piece, jobs));
    rounds.push_back(round_in(piece));
  }
  batch.play(rounds, execution);
  return batch.sums(0, batch.size());
}

std::string board_hex(const Board& board) {
  std::array<std::uint8_t, kBoardBytes> counts{};
  board.to_array(counts.data());
  std::string hex;
  for (const std::uint8_t count : counts) {
    hex += {'0', kHexDigits[count]};
  }
  return hex;
}

Board board_from_hex(std::string_view hex, const Rules& rules) {
  if (hex.size() != 2 * kBoardBytes || hex.find_first_not_of(kHexDigits) != hex.npos) {
    throw InvalidArgument("wrong_shape", "a board has 52 bytes");
  }
  std::array<std::uint8_t, kBoardBytes> counts{};
  for (std::size_t i = 0; i < hex.size(); ++i) {
    counts[i / 2] = static_cast<std::uint8_t>((16 * counts[i / 2]) + kHexDigits.find(hex[i]));
  }
  return checked_board(counts.data(), rules);
}

}  // namespace nardy
