// A batch of comparisons: played whole or in shards, stored, and read out as arrays.
#include <pybind11/stl.h>

#include <limits>

#include "convert.hpp"
#include "rollout/batch.hpp"

namespace nardy::python {
namespace {

using Integers = py::array_t<std::int64_t, py::array::c_style>;
using Flags = py::array_t<bool, py::array::c_style>;

/// A board, whether the opponent is on roll, and a FirstCube.
constexpr std::size_t kStartBytes = kBoardBytes + 2;

/// The chances, the equity, its standard error, and the chance to win the match.
constexpr std::size_t kResultColumns = kChanceCount + 3;

/// Comparison i sits at `tables[condition_index[i]]`, and has the starts from `offsets[i]` to
/// `offsets[i + 1]`.
RolloutBatch make_batch(const std::vector<Job>& jobs,
                        const std::vector<std::pair<std::size_t, Stakes>>& tables,
                        const Integers& condition_index, const Integers& offsets,
                        const ByteArray& rows) {
  RolloutBatch batch(jobs);
  for (py::ssize_t i = 0; i < condition_index.size(); ++i) {
    const auto& [job, stakes] = tables.at(condition_index.at(i));
    std::vector<Candidate> starts;
    for (std::int64_t row = offsets.at(i); row < offsets.at(i + 1); ++row) {
      starts.push_back({.board = Board::from_array(rows.data(row)),
                        .opponent_on_roll = rows.at(row, kBoardBytes) != 0,
                        .cube = static_cast<FirstCube>(rows.at(row, kStartBytes - 1))});
    }
    batch.enter(job, {stakes, std::move(starts)});
  }
  return batch;
}

py::ssize_t count_starts(const RolloutBatch& batch) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    count += batch[i].starts.size();
  }
  return static_cast<py::ssize_t>(count);
}

/// Each comparison's first trial and number of trials, and whether each start plays them.
py::tuple next_rounds(const RolloutBatch& batch, const StopRule& rule) {
  Integers first(static_cast<py::ssize_t>(batch.size()));
  Integers count(first.size());
  Flags playing(count_starts(batch));
  bool* flags = playing.mutable_data();
  std::fill_n(flags, playing.size(), false);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Round round = next_round(batch[i].totals, rule);
    first.mutable_at(i) = round.first;
    count.mutable_at(i) = round.count;
    for (const std::size_t start : round.starts) {
      flags[start] = true;
    }
    flags += batch[i].starts.size();
  }
  return py::make_tuple(first, count, playing);
}

void play(RolloutBatch& batch, const Integers& first, const Integers& count, const Flags& playing) {
  std::vector<Round> rounds;
  rounds.reserve(batch.size());
  py::ssize_t row = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    rounds.push_back({.first = first.at(i), .count = count.at(i), .starts = {}});
    for (std::size_t start = 0; start < batch[i].starts.size(); ++start) {
      if (playing.at(row++)) {
        rounds.back().starts.push_back(start);
      }
    }
  }
  const GilReleased released;
  batch.play(rounds, interruptible(1));
}

/// The trials of each comparison's longest start.
Integers trials(const RolloutBatch& batch) {
  Integers played(static_cast<py::ssize_t>(batch.size()));
  for (std::size_t i = 0; i < batch.size(); ++i) {
    played.mutable_at(i) = batch[i].totals.most_trials();
  }
  return played;
}

/// A row for the first start of each comparison.
py::array_t<double> results(const RolloutBatch& batch) {
  py::array_t<double> table({batch.size(), kResultColumns});
  double* out = table.mutable_data();
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const auto& [stakes, starts, totals] = batch[i];
    const Mean equity = totals.equity(0);
    out = std::ranges::copy(totals.chances(0), out).out;
    *out++ = equity.value;
    *out++ = equity.error;
    *out = std::numeric_limits<double>::quiet_NaN();
    if (stakes.is_match()) {
      const CubeModel cube(MatchTable::of(batch.rules(i).variant));
      *out = cube.scale(stakes).match_win(equity.value);
    }
    ++out;
  }
  return table;
}

const Totals& totals_with(const RolloutBatch& batch, std::size_t comparison, std::size_t start) {
  if (comparison >= batch.size() || start >= batch[comparison].starts.size()) {
    throw py::index_error("no such start");
  }
  return batch[comparison].totals;
}

}  // namespace

void bind_jobs(py::module_& module) {
  py::class_<RolloutBatch>(module, "RolloutBatch")
      .def(py::init(&make_batch))
      .def("roll_out",
           [](RolloutBatch& batch, const StopRule& rule, int threads, py::handle heartbeat) {
             const GilReleased released;
             batch.roll_out(rule, interruptible(threads, heartbeat));
           })
      .def("next_rounds", &next_rounds)
      .def("play", &play)
      .def("sums",
           [](const RolloutBatch& batch) {
             const std::vector<std::int64_t> sums = batch.sums();
             return Integers(static_cast<py::ssize_t>(sums.size()), sums.data());
           })
      .def("merge",
           [](RolloutBatch& batch, std::size_t first, const Integers& sums) {
             return batch.merge(first, {sums.data(), static_cast<std::size_t>(sums.size())});
           })
      .def("trials", &trials)
      .def("results", &results)
      .def("result",
           [](const RolloutBatch& batch, std::size_t comparison, std::size_t start) {
             const Totals& totals = totals_with(batch, comparison, start);
             const Mean equity = totals.equity(start);
             return std::tuple(totals.trials(start), totals.chances(start), equity.value,
                               equity.error);
           })
      .def("lead", [](const RolloutBatch& batch, std::size_t comparison, std::size_t first,
                      std::size_t second) {
        const Mean lead =
            totals_with(batch, comparison, std::max(first, second)).lead(first, second);
        return std::pair(lead.value, lead.error);
      });
}

}  // namespace nardy::python
