// A batch of comparisons: played whole or in shards, stored, and read out as arrays.
#include "engine/jobs.hpp"

#include <pybind11/stl.h>

#include <limits>

#include "convert.hpp"
#include "engine/reporter.hpp"
#include "rollout/batch.hpp"
#include "rollout/duel.hpp"

namespace nardy::python {
namespace {

using Integers = py::array_t<std::int64_t, py::array::c_style>;
using Flags = py::array_t<bool, py::array::c_style>;

/// A board, whether the opponent is on roll, and a FirstCube.
constexpr std::size_t kStartBytes = kBoardBytes + 2;

/// The chances, the equity, its standard error, the cubeless equity and the chance to win the
/// match.
constexpr std::size_t kResultColumns = kChanceCount + 4;

/// Comparison i sits at `tables[condition_index[i]]`, has the candidates from `offsets[i]` to
/// `offsets[i + 1]`, and gets the rolls that `dice[i]` names.
RolloutBatch make_batch(const std::vector<Job>& jobs,
                        const std::vector<std::pair<std::size_t, CubeInfo>>& tables,
                        const Integers& condition_index, const Integers& offsets,
                        const ByteArray& rows, const Integers& dice) {
  RolloutBatch batch(jobs);
  for (py::ssize_t i = 0; i < condition_index.size(); ++i) {
    const auto& [job, stakes] = tables.at(condition_index.at(i));
    std::vector<Candidate> starts;
    for (std::int64_t row = offsets.at(i); row < offsets.at(i + 1); ++row) {
      starts.push_back({.board = Board::from_array(rows.data(row)),
                        .opponent_on_roll = rows.at(row, kBoardBytes) != 0,
                        .cube = static_cast<FirstCube>(rows.at(row, kStartBytes - 1))});
    }
    batch.enter(job, stakes, starts, dice.at(i));
  }
  return batch;
}

/// Where each comparison's starts begin among those of all, and then their number.
Integers start_offsets(const RolloutBatch& batch) {
  Integers offsets(static_cast<py::ssize_t>(batch.size() + 1));
  offsets.mutable_at(0) = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    offsets.mutable_at(i + 1) = offsets.at(i) + std::ssize(batch[i].starts());
  }
  return offsets;
}

/// Each comparison's first trial and number of trials, and whether each start plays them.
py::tuple next_rounds(const RolloutBatch& batch, const StopRule& rule) {
  Integers first(static_cast<py::ssize_t>(batch.size()));
  Integers count(first.size());
  Flags playing(start_offsets(batch).at(batch.size()));
  bool* flags = playing.mutable_data();
  std::fill_n(flags, playing.size(), false);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Round round = next_round(batch[i], rule);
    first.mutable_at(i) = round.first;
    count.mutable_at(i) = round.count;
    for (const std::size_t start : round.starts) {
      flags[start] = true;
    }
    flags += batch[i].starts().size();
  }
  return py::make_tuple(first, count, playing);
}

void play(RolloutBatch& batch, const Integers& first, const Integers& count, const Flags& playing) {
  std::vector<Round> rounds;
  rounds.reserve(batch.size());
  py::ssize_t row = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    rounds.push_back({.first = first.at(i), .count = count.at(i), .starts = {}});
    for (std::size_t start = 0; start < batch[i].starts().size(); ++start) {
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
    played.mutable_at(i) = batch[i].totals().most_trials();
  }
  return played;
}

Reporter reporter_of(const RolloutBatch& batch, std::size_t comparison) {
  if (comparison >= batch.size()) {
    throw py::index_error("no such comparison");
  }
  return {batch.job(comparison), batch[comparison]};
}

/// A row for the first candidate of each comparison.
py::array_t<double> results(const RolloutBatch& batch) {
  constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();
  py::array_t<double> table({batch.size(), kResultColumns});
  double* out = table.mutable_data();
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Evaluation result = reporter_of(batch, i).evaluation(batch[i], 0);
    out = std::ranges::copy(result.chances, out).out;
    *out++ = result.equity;
    *out++ = result.error.value_or(kAbsent);
    *out++ = result.cubeless_equity;
    *out++ = result.match_win.value_or(kAbsent);
  }
  return table;
}

/// The trials played and the trials in all, over every comparison.
std::pair<double, double> progress(const RolloutBatch& batch, const Settings& settings) {
  std::pair<double, double> trials;  // Their sum may not fit in 64 bits.
  for (std::size_t i = 0; i < batch.size(); ++i) {
    trials.first += static_cast<double>(batch[i].totals().most_trials());
    trials.second += static_cast<double>(expected_trials(batch[i], settings));
  }
  return trials;
}

}  // namespace

void bind_jobs(py::module_& module) {
  py::class_<StopRule>(module, "StopRule")
      .def(py::init([](const Settings& settings, std::optional<std::array<double, 2>> leads) {
        StopRule rule = stop_rule(settings);
        rule.sprt = leads ? std::optional(Sprt{(*leads)[0], (*leads)[1]}) : std::nullopt;
        return rule;
      }));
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
      .def("start_offsets", &start_offsets)
      .def("progress", &progress)
      .def("evidence",  // As a share of what decides the test.
           [](const RolloutBatch& batch, double low, double high) {
             return evidence(batch[0], {low, high}) / kDecisiveEvidence;
           })
      .def("duel", [](const RolloutBatch& batch) {
        const auto [games, points, win] = duel_result(batch[0]);
        return std::tuple(games, points.value, points.error, win);
      });
}

}  // namespace nardy::python
