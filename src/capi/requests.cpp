// The C calls that may roll out: requests, and nardy_roll_out(), which is one of them.
#include <cmath>

#include "capi/arguments.hpp"
#include "capi/conversions.hpp"
#include "capi/engine.hpp"
#include "capi/result.hpp"
#include "capi/status.hpp"
#include "rollout/stopping.hpp"

using namespace nardy;
using namespace nardy::capi;

namespace {

constexpr std::size_t kFirstOptionsSize = 48 + (2 * sizeof(void*));
constexpr std::size_t kFirstRequestSize = 40 + (4 * sizeof(void*));

/// 0 stands for the default in every field of a C struct.
template <typename T>
std::optional<T> unless_zero(T value) {
  return value != 0 ? std::optional(value) : std::nullopt;
}

template <typename Enum>
std::optional<Enum> counted_from_one(Enum last, std::int32_t value, const char* name) {
  return within(value, 0, static_cast<int>(last) + 1, name) > 0
             ? std::optional(static_cast<Enum>(value - 1))
             : std::nullopt;
}

Options options_of(const nardy_request& request, const nardy_rollout_options& rollout) {
  Options options;
  options.effort = counted_from_one(Effort::kDeep, request.effort, "request.effort");
  options.filter = counted_from_one(Filter::kNone, request.filter, "request.filter");
  options.depth = counted_from_one(kMaxDepth, request.depth, "request.depth");
  options.contenders =
      unless_zero(within(request.contenders, 0, kMostContenders, "request.contenders"));
  if (flag(request.keep_beaten, "request.keep_beaten")) {
    options.drop_beaten = false;
  }
  if (request.rollout == nullptr) {
    return options;
  }
  if (options.depth) {
    throw InvalidArgument("depth_twice",
                          "request.depth is a search's: a rollout has its depth in its options");
  }
  options.policy = member_up_to(Policy::kRandom, rollout.policy, "options.policy");
  options.depth = rollout.depth;
  if (within(rollout.luck, 0, NARDY_LUCK_KEPT, "options.luck") != NARDY_LUCK_DEFAULT) {
    options.variance_reduction = rollout.luck == NARDY_LUCK_REMOVED;
  }
  within(rollout.truncate, 0, kLatestTruncation, "options.truncate");
  within(rollout.trials, 0, kMostTrials, "options.trials");
  if (!std::isfinite(rollout.target_error) || rollout.target_error < 0) {
    throw InvalidArgument("bad_target", "options.target_error must be a finite number, 0 or more");
  }
  options.truncate = unless_zero(rollout.truncate);
  options.trials = unless_zero(rollout.trials);
  options.target_error = unless_zero(rollout.target_error);
  options.seed = rollout.seed;
  return options;
}

Execution execution_of(const nardy_rollout_options& options) {
  Execution execution{.threads = threads_of(options.threads, "options.threads"), .heartbeat = {}};
  if (options.progress != nullptr) {
    execution.heartbeat = [options](std::size_t done) {
      if (options.progress(options.context, static_cast<std::int64_t>(done)) != 0) {
        throw Stopped();
      }
    };
  }
  return execution;
}

Request request_of(const Rules& rules, const nardy_request& given,
                   const nardy_rollout_options& rollout) {
  Request request;
  request.task = member_up_to(Task::kCube, given.task, "request.task");
  request.options = options_of(given, rollout);
  request.board = board_of(given.board, rules);
  request.stakes = stakes_of(given.stakes);
  if (request.task != Task::kMoves) {
    return request;
  }
  request.dice = checked_dice(given.die1, given.die2);
  const Position position{.rules = rules, .board = request.board};
  for (int i = 0; i < within(given.included_count, 0, kMaxPlays, "request.included_count"); ++i) {
    const nardy_move& move = (&required(given.included, "request.included"))[i];
    const Verdict verdict = judge(rules, request.board, request.dice, hops_of(move));
    if (verdict.error) {
      throw InvalidArgument("illegal_move", "request.included holds an illegal move: {cause}",
                            {{"cause", verdict.error->what()}});
    }
    request.included.push_back(position.after(verdict.play).board);
  }
  return request;
}

/// `deliver` also gets the result of a rollout that was stopped.
template <typename Deliver>
nardy_status answer(const nardy_engine& engine, const nardy_request& given,
                    const Deliver& deliver) {
  const nardy_rollout_options rollout = read_growing(given.rollout, kFirstOptionsSize, "options");
  const Request request = request_of(engine.rules(), given, rollout);
  Analysis analysis = engine.start(request);
  nardy_status status = NARDY_OK;
  try {
    if (analysis.plan() != nullptr) {
      analysis.finish(execution_of(rollout));
    }
  } catch (const Stopped&) {
    status = fail(NARDY_STOPPED, "the progress callback stopped the rollout");
  }
  deliver(analysis.result());
  return status;
}

}  // namespace

nardy_status nardy_run(const nardy_engine* engine, const nardy_request* request,
                       nardy_result** result) {
  return guarded([&] {
    required(result, "result") = nullptr;
    return answer(required(engine, "engine"),
                  read_growing(&required(request, "request"), kFirstRequestSize, "request"),
                  [&](const Result& found) { *result = new nardy_result(found); });
  });
}

nardy_status nardy_roll_out(const nardy_engine* engine, const nardy_board* board,
                            const nardy_stakes* stakes, const nardy_rollout_options* options,
                            nardy_rollout* rollout) {
  return guarded([&] {
    nardy_request request{};
    request.task = NARDY_TASK_ROLL_OUT;
    request.board = board;
    request.stakes = stakes;
    request.rollout = options;
    nardy_rollout& out = required(rollout, "rollout");
    return answer(required(engine, "engine"), request, [&](const Result& found) {
      const auto& evaluation = std::get<Evaluation>(found);
      out = {.evaluation = evaluation_of(evaluation),
             .standard_error = evaluation.error.value_or(kAbsent),
             .trials = evaluation.trials};
    });
  });
}
