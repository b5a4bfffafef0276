// The C calls that may roll out: requests, and nardy_roll_out(), which is one of them.
#include "capi/arguments.hpp"
#include "capi/conversions.hpp"
#include "capi/engine.hpp"
#include "capi/result.hpp"
#include "capi/status.hpp"
#include "engine/contenders.hpp"
#include "rollout/rollout.hpp"

using namespace nardy;
using namespace nardy::capi;

namespace {

constexpr std::size_t kFirstOptionsSize = 48 + (2 * sizeof(void*));
constexpr std::size_t kFirstRequestSize = 40 + (4 * sizeof(void*));

struct StopAsked : std::exception {};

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
  options.contenders = unless_zero(request.contenders);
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
  options.target_error = rollout.target_error;
  options.seed = rollout.seed;
  return options;
}

Execution execution_of(const nardy_rollout_options& options) {
  Execution execution{.threads = threads_of(options.threads, "options.threads"), .heartbeat = {}};
  if (options.progress != nullptr) {
    execution.heartbeat = [options](std::size_t done) {
      if (options.progress(options.context, static_cast<std::int64_t>(done)) != 0) {
        throw StopAsked();
      }
    };
  }
  return execution;
}

/// One request, checked.
class Call {
 public:
  Call(const nardy_engine& engine, const nardy_request& request)
      : rollout_(read_growing(request.rollout, kFirstOptionsSize, "options")),
        task_(member_up_to(Task::kCube, request.task, "request.task")),
        settings_(settings_for(task_, options_of(request, rollout_))),
        engine_(settings_.large_network ? &engine.large() : &engine),
        node_(node_of(request.board, engine.rules(), request.stakes)) {
    node_.stakes.has_cube |= task_ == Task::kCube;
    if (task_ != Task::kMoves) {
      return;
    }
    dice_ = checked_dice(request.die1, request.die2);
    for (int i = 0; i < within(request.included_count, 0, kMaxPlays, "request.included_count");
         ++i) {
      included_.push_back(result_of((&required(request.included, "request.included"))[i]));
    }
  }

  [[nodiscard]] nardy_status status() const {
    return stopped_ ? fail(NARDY_STOPPED, "the progress callback stopped the rollout") : NARDY_OK;
  }

  nardy_result answer() { return {settings_.rolls_out ? rolled_out() : searched()}; }

 private:
  [[nodiscard]] Board result_of(const nardy_move& move) const {
    const Verdict verdict = judge(engine_->rules(), node_.board, dice_, hops_of(move));
    if (verdict.reason != Reason::kLegal) {
      throw InvalidArgument("illegal_move", "request.included holds an illegal move: " +
                                                std::string(verdict.error->what()));
    }
    return with_game(engine_->rules(),
                     [&]<Game G>(const G&) { return after<G>(node_.board, verdict.play); });
  }

  [[nodiscard]] Answer searched() const {
    switch (task_) {
      case Task::kMoves:
        return engine_->rank(node_, dice_, settings_.depth, settings_.filter, included_, {});
      case Task::kCube: return engine_->analyse_cube(node_, settings_.depth);
      default: return engine_->evaluate(node_, settings_.depth);
    }
  }

  Answer rolled_out() {
    const Model& network = engine_->model();
    const bool by_network = settings_.policy == Policy::kNetwork;
    const Model simple = settings_.policy == Policy::kGreedy ? greedy_model() : Model();
    const Job job =
        make_job(engine_->rules(), settings_,
                 {.model = by_network ? network : simple, .depth = settings_.depth}, std::nullopt,
                 needs_judge(settings_, false) ? std::optional(network) : std::nullopt);
    if (task_ == Task::kMoves) {
      const Engine greedy(engine_->rules(), greedy_model());
      const Contenders contenders(by_network ? *engine_ : greedy, settings_, node_, dice_,
                                  included_, {});
      return contenders.rank(job, play(job, contenders.candidates()));
    }
    if (task_ == Task::kCube) {
      check_cube_decision(node_);
      const Comparison comparison = play(job, cube_candidates(node_));
      return Reporter(job, comparison).cube(comparison);
    }
    const Comparison comparison = play(job, {{.board = node_.board}});
    return Reporter(job, comparison).evaluation(comparison, 0);
  }

  Comparison play(const Job& job, const std::vector<Candidate>& candidates) {
    Comparison comparison(job, node_.stakes, candidates);
    try {
      roll_out(job, {&comparison, 1}, settings_.stop, execution_of(rollout_));
    } catch (const StopAsked&) {
      stopped_ = true;
    }
    return comparison;
  }

  nardy_rollout_options rollout_;
  Task task_;
  Settings settings_;
  const Engine* engine_;
  Node node_;
  Dice dice_{};
  std::vector<Board> included_;
  bool stopped_ = false;
};

}  // namespace

nardy_status nardy_run(const nardy_engine* engine, const nardy_request* request,
                       nardy_result** result) {
  return guarded([&] {
    required(result, "result") = nullptr;
    Call call(required(engine, "engine"),
              read_growing(&required(request, "request"), kFirstRequestSize, "request"));
    *result = new nardy_result(call.answer());
    return call.status();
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
    Call call(required(engine, "engine"), request);
    nardy_rollout& out = required(rollout, "rollout");
    const auto evaluation = std::get<Evaluation>(call.answer().answer);
    out = {.evaluation = evaluation_of(evaluation),
           .standard_error = evaluation.error.value_or(kAbsent),
           .trials = evaluation.trials};
    return call.status();
  });
}
