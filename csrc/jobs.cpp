// A job's requests: answered at once, or rolled out in a batch, whole or in shards.
#include <pybind11/stl.h>

#include "capi/engine.hpp"
#include "engine/request_batch.hpp"
#include "json.hpp"
#include "notation/plays.hpp"
#include "rows.hpp"
#include "search/outsider.hpp"

namespace nardy::python {
namespace {

/// For each of a job's rules, its engine and a duel's two players.
using Seats = std::vector<std::pair<const nardy_engine*, std::vector<Player>>>;

/// `move` is the text of a play, or its bits.
Board included_result(const Position& position, Dice dice, const Json& move) {
  const Play play = move.is_string() ? read_play(position, dice, move.string())
                                     : Play(static_cast<std::uint32_t>(move.natural()));
  const Board result = position.after(play).board;
  if (!play_leading_to(position, dice, result)) {
    throw InvalidArgument(
        "invalid_argument", "{move} is not a move of the roll ({high}, {low})",
        {{"move", play_text(position, play)}, {"high", dice.high}, {"low", dice.low}});
  }
  return result;
}

JobRequest make_request(const nardy_engine& engine, const Json& options, std::string_view board,
                        const std::optional<Stakes>& stakes, std::optional<Dice> dice,
                        const Json& included, std::uint64_t number) {
  const JobSpec spec(options);
  const Position position{.rules = engine.rules(), .board = board_of(board)};
  JobRequest asked{.engine = &engine,
                   .request = {.task = spec.task,
                               .board = position.board,
                               .stakes = stakes,
                               .dice = dice.value_or(Dice{}),
                               .options = spec.options},
                   .dice = spec.shared_dice ? 0 : number};
  for (const Json& move : included.items()) {
    if (dice) {
      asked.request.included.push_back(included_result(position, *dice, move));
    }
  }
  asked.check();
  return asked;
}

/// A move is the bits of its play.
Json fields_of(const Result& result) {
  if (const auto* const moves = std::get_if<std::vector<RankedMove>>(&result)) {
    return Json::array_of(*moves, [](const RankedMove& move) {
      Json fields = to_json(move);
      return std::move(fields.set("move", move.play.bits()));
    });
  }
  const auto* const cube = std::get_if<CubeAnalysis>(&result);
  return cube != nullptr ? to_json(*cube) : to_json(std::get<Evaluation>(result));
}

Json answer_one(const JobRequest& asked, int threads) {
  const GilReleased released;
  return fields_of(asked.engine->run(asked.request, interruptible(threads)));
}

py::dict answer_all(const std::vector<const JobRequest*>& asked, int threads) {
  const auto answer = [&](std::size_t i, const Execution& execution) {
    return asked[i]->engine->run(asked[i]->request, execution);
  };
  return answer_each(asked.size(), answer, threads, py::none());
}

std::vector<Job> jobs_of(const JobSpec& spec, const Seats& seats) {
  std::vector<Job> jobs;
  for (const auto& [engine, players] : seats) {
    jobs.push_back(spec.job(*engine, players));
  }
  return jobs;
}

/// Gives the contenders, which are those of a checkpoint if there are any.
Json add_request(RequestBatch& batch, JobRequest asked, const Json& contenders, int threads) {
  const GilReleased released;
  for (const Json& hex : contenders.items()) {
    asked.request.contenders.push_back(board_from_hex(hex.string(), asked.engine->rules()));
  }
  batch.add(asked, interruptible(threads));
  return batch.contenders(batch.trials().size() - 1);
}

/// The rows follow `earlier` others of the job.
void add_rows(RequestBatch& batch, const nardy_engine& engine, const Rows& rows,
              std::uint64_t earlier) {
  const JobSpec& spec = batch.spec();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    batch.add({.engine = &engine,
               .request = {.task = spec.task,
                           .board = rows.board(row),
                           .stakes = rows.stakes(row),
                           .options = spec.options},
               .dice = spec.shared_dice ? 0 : earlier + row + 1},
              {});
  }
}

py::tuple take_finished(RequestBatch& batch, bool past_gaps) {
  const std::vector<std::size_t> places = batch.take_finished(past_gaps);
  std::vector<Result> results(places.size());
  std::ranges::transform(places, results.begin(), [&](std::size_t i) { return batch.result(i); });
  const bool of_moves = batch.spec().task == Task::kMoves;
  return py::make_tuple(places, of_moves
                                    ? columns_of(results)
                                    : columns_of(results, Evaluation{.match_win = {}, .error = 0}));
}

IndexArray array_of(const std::vector<std::int64_t>& numbers) {
  return IndexArray(std::ssize(numbers), numbers.data());
}

/// Of each request's longest start.
IndexArray trials_of(RequestBatch& batch) {
  std::vector<std::int64_t> played(batch.trials().size());
  for (std::size_t i = 0; i < played.size(); ++i) {
    played[i] = batch.trials()[i].totals().most_trials();
  }
  return array_of(played);
}

IndexArray shard_sums(const Json& options, const Seats& seats, std::string_view shard) {
  std::vector<std::int64_t> sums;
  {
    const GilReleased released;
    sums = play_shard(jobs_of(JobSpec(options), seats), shard, interruptible(1));
  }
  return array_of(sums);
}

}  // namespace

void bind_jobs(py::module_& module) {
  py::class_<JobRequest>(module, "Request")
      .def(py::init(&make_request), py::keep_alive<1, 2>())
      .def("name", &JobRequest::name)
      .def("answer", &answer_one);
  module.def("answer_all", &answer_all);
  module.def("play_shard", &shard_sums);

  py::class_<RequestBatch>(module, "Batch")
      .def(py::init([](const Json& options, const Seats& seats) {
        const JobSpec spec(options);
        return std::make_unique<RequestBatch>(spec, jobs_of(spec, seats));
      }))
      .def("add", &add_request)
      .def("add_rows", &add_rows)
      .def("roll_out",
           [](RequestBatch& batch, int threads, py::handle heartbeat) {
             const GilReleased released;
             batch.trials().roll_out(batch.spec().stop_rule(), interruptible(threads, heartbeat));
           })
      .def("progress", &RequestBatch::progress)
      .def("take_finished", &take_finished)
      .def("result",
           [](const RequestBatch& batch) {
             return batch.spec().is_duel ? batch.duel() : fields_of(batch.result(0));
           })
      .def("trials", &trials_of)
      .def("sums",
           [](RequestBatch& batch) {
             return array_of(batch.trials().sums(0, batch.trials().size()));
           })
      .def("merge",
           [](RequestBatch& batch, std::size_t first, const IndexArray& sums) {
             return batch.trials().merge(first,
                                         {sums.data(), static_cast<std::size_t>(sums.size())});
           })
      .def("restore",
           [](RequestBatch& batch, std::string name, const std::vector<std::int64_t>& sums) {
             batch.restore(std::move(name), sums);
           })
      .def("unsaved", &RequestBatch::unsaved)
      .def("begin_round", [](RequestBatch& batch) { return batch.begin_round().games_left(); })
      .def("take_shard", [](RequestBatch& batch, double games) {
        const auto [comparison, taken, shard] = batch.round().take(games);
        return py::make_tuple(py::bytes(shard), comparison, taken, batch.round().games_left());
      });
}

}  // namespace nardy::python
