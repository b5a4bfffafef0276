// The C call that rolls out.
#include <cmath>

#include "capi/arguments.hpp"
#include "capi/engine.hpp"
#include "capi/results.hpp"
#include "capi/status.hpp"
#include "rollout/rollout.hpp"

using namespace nardy;
using namespace nardy::capi;

namespace {

constexpr std::size_t kFirstOptionsSize = 48 + (2 * sizeof(void*));
constexpr std::int64_t kDefaultTrials = 1296;
constexpr int kMostThreads = 4096;
constexpr int kLatestTruncation = 10'000;

struct StopAsked : std::exception {};

Job job_of(const nardy_engine& engine, const nardy_rollout_options& options) {
  within(options.policy, NARDY_POLICY_NETWORK, NARDY_POLICY_RANDOM, "options.policy");
  within(options.luck, NARDY_LUCK_DEFAULT, NARDY_LUCK_KEPT, "options.luck");
  within(options.truncate, 0, kLatestTruncation, "options.truncate");
  if (options.policy == NARDY_POLICY_RANDOM && options.depth != 0) {
    throw InvalidArgument("the random policy does not look ahead: leave depth at 0");
  }
  const bool by_network = options.policy == NARDY_POLICY_NETWORK;
  Job job;
  job.rules = engine.rules();
  job.player.depth = options.depth;
  job.remove_luck =
      options.luck == NARDY_LUCK_DEFAULT ? by_network : options.luck == NARDY_LUCK_REMOVED;
  job.truncate = options.truncate;
  job.seed = options.seed;
  if (options.policy != NARDY_POLICY_RANDOM) {
    job.player.model = by_network ? engine.model() : greedy_model();
  }
  if (!by_network && (job.remove_luck || job.truncate > 0)) {
    job.judge = engine.model();
  }
  return job;
}

StopRule stop_rule_of(const nardy_rollout_options& options) {
  if (!std::isfinite(options.target_error) || options.target_error < 0) {
    throw InvalidArgument("options.target_error must be a finite number, 0 or above");
  }
  const std::int64_t unless_given = options.target_error > 0 ? kMostTrials : kDefaultTrials;
  const std::int64_t trials = within(options.trials, 0, kMostTrials, "options.trials");
  return {.trials = trials > 0 ? trials : unless_given, .target_error = options.target_error};
}

Execution execution_of(const nardy_rollout_options& options) {
  Execution execution;
  within(options.threads, 0, kMostThreads, "options.threads");
  execution.threads = options.threads > 0 ? options.threads : usable_cores();
  if (options.progress != nullptr) {
    execution.heartbeat = [options](std::size_t done) {
      if (options.progress(options.context, static_cast<std::int64_t>(done)) != 0) {
        throw StopAsked();
      }
    };
  }
  return execution;
}

}  // namespace

nardy_status nardy_roll_out(const nardy_engine* engine, const nardy_board* board,
                            const nardy_stakes* stakes, const nardy_rollout_options* options,
                            nardy_rollout* rollout) {
  return guarded([&] {
    const Rules& rules = required(engine, "engine").rules();
    Comparison comparison(stakes_of(stakes), {{.board = board_of(board, rules)}});
    const nardy_rollout_options asked = read_growing(options, kFirstOptionsSize, "options");
    nardy_rollout& out = required(rollout, "rollout");

    nardy_status status = NARDY_OK;
    try {
      roll_out(job_of(*engine, asked), {&comparison, 1}, stop_rule_of(asked), execution_of(asked));
    } catch (const StopAsked&) {
      status = fail(NARDY_STOPPED, "the progress callback stopped the rollout");
    }
    const Totals& totals = comparison.totals;
    const Mean equity = totals.equity(0);
    out = {.evaluation =
               Reporter(rules, comparison.stakes).evaluation(totals.chances(0), equity.value),
           .standard_error = equity.error,
           .trials = totals.trials(0)};
    return status;
  });
}
