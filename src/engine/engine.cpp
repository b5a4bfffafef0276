#include "engine/engine.hpp"

#include "engine/analyst.hpp"
#include "engine/rollout_plan.hpp"
#include "engine/short_rollouts.hpp"
#include "support/pool.hpp"

namespace nardy {
namespace {

CubeInfo cube_info(const Request& request) { return cube_info(stakes_of(request)); }

void require_running(const Board& board, const char* message) {
  if (board.finished()) {
    throw InvalidArgument("game_over", message);
  }
}

}  // namespace

Settings checked_settings(const Request& request) {
  const Settings settings = settings_for(request.task, request.options);
  if (request.task == Task::kCube) {
    require_running(request.board, "the game is over, so there is no cube decision");
  }
  if (settings.policy == Policy::kRandom && cube_info(request).has_cube) {
    throw InvalidArgument("random_policy_cube",
                          "the random policy cannot judge a cube: leave the stakes out");
  }
  return settings;
}

struct Engine::Parts {
  Model model;
  std::unique_ptr<Engine> large;  ///< Unless the caller chose the weights.
  std::array<Pool<Analyst>, kMaxDepth + 1> analysts;
};

Engine::Engine(const Rules& rules) : Engine(rules, shipped_model()) {
  parts_->large = std::make_unique<Engine>(rules, shipped_model(Size::kLarge));
}

Engine::Engine(const Rules& rules, Model model) : rules_(rules), parts_(std::make_unique<Parts>()) {
  parts_->model = with_cube_network(std::move(model));
}

Engine::~Engine() = default;

const Model& Engine::model() const { return parts_->model; }

const Engine& Engine::chosen(const Settings& settings) const {
  return settings.large_network && parts_->large ? *parts_->large : *this;
}

template <typename Work>
auto Engine::consult(int depth, const Execution& execution, const Work& work) const {
  check_depth(depth);
  std::unique_ptr<Analyst> analyst = parts_->analysts[depth].take();
  if (!analyst) {
    analyst = std::make_unique<Analyst>(rules_, Player{.model = model(), .depth = depth});
  }
  const auto heeding = [&] {
    decltype(work(*analyst)) found;
    stoppable(execution, [&] { found = work(*analyst); });
    return found;
  };
  auto answer = execution.heartbeat ? heeding() : work(*analyst);
  parts_->analysts[depth].give(std::move(analyst));
  return answer;
}

Result Engine::search(const Request& request, int depth, Filter filter,
                      const Execution& execution) const {
  const Node node{.board = request.board, .stakes = cube_info(request)};
  if (request.task == Task::kMoves && node.board.finished()) {
    return std::vector<RankedMove>();
  }
  const Reporter reporter(rules_, model().behaviour, node.stakes);
  return consult(depth, execution, [&](Analyst& analyst) -> Result {
    // The weights of the uncertainty were fitted to networks, and say nothing of another judge.
    const bool is_rated = model().has_tables;
    const Uncertainty uncertainty(rules_, analyst.cube_judge(), depth);
    if (request.task == Task::kMoves) {
      const RolledNode turn{.node = &node, .dice = request.dice};
      const std::span plays(analyst.rank(turn, filter, request.included, execution));
      auto moves = reporter.moves(plays.first(std::min(plays.size(), request.top)));
      if (is_rated) {
        uncertainty.rate(moves, node, plays);
      }
      return moves;
    }
    const Assessment found = analyst.assess(node);
    const auto rated = [&](auto result) {
      if (is_rated) {
        uncertainty.rate(
            result, node, found.chances,
            uncertainty.cubeless(node.board, found.chances, found.disagreement, depth));
      }
      return Result(result);
    };
    return request.task == Task::kCube ? rated(reporter.cube(found))
                                       : rated(reporter.evaluation(found));
  });
}

Result Engine::settle(const Request& request, Result searched, const Execution& execution) const {
  if (!gains_by_short_rollouts(rules_, request, searched)) {
    return searched;
  }
  const Node node{.board = request.board, .stakes = cube_info(request)};
  return ShortRollouts(rules_, model(), request, node, execution).settled(searched);
}

Analysis Engine::start(const Request& request, const Execution& execution) const {
  const Settings settings = checked_settings(request);
  const Engine& judge = chosen(settings);
  const bool by_network = settings.policy == Policy::kNetwork;

  // The other policies have the greedy evaluator rank their moves.
  const auto searched = [&](int depth) {
    return by_network ? judge.search(request, depth, settings.filter, execution)
                      : Engine(rules_, policy_model(Policy::kGreedy, model()))
                            .search(request, depth, settings.filter, execution);
  };
  if (settings.short_rollouts) {
    Result found = searched(settings.depth);
    const auto* const cube = std::get_if<CubeAnalysis>(&found);
    if (cube == nullptr || is_open_question({.rules = rules_, .board = request.board}, *cube)) {
      found = settle(request, std::move(found), execution);
    }
    return Analysis(std::move(found));
  }
  if (!settings.rolls_out || (request.task == Task::kMoves && request.board.finished())) {
    return Analysis(searched(settings.depth));
  }

  auto plan = std::make_unique<RolloutPlan>();
  plan->task = request.task;
  plan->settings = settings;
  plan->stakes = cube_info(request);
  plan->job = rollout_job(rules_, settings, judge.model());
  if (request.task == Task::kMoves) {
    auto moves = std::get<std::vector<RankedMove>>(searched(by_network ? kSearchDepth : 0));
    plan->candidates = plan->contenders.emplace(std::move(moves), request, settings).candidates();
  } else if (request.task == Task::kCube) {
    plan->candidates = cube_candidates({.board = request.board, .stakes = plan->stakes});
  } else {
    plan->candidates = {{.board = request.board}};
  }
  return Analysis(std::move(plan));
}

Result Engine::run(const Request& request, const Execution& execution) const {
  Analysis analysis = start(request, execution);
  analysis.finish(execution);
  return std::move(analysis).result();
}

Play Engine::best_move(const Board& board, const std::optional<Stakes>& stakes, Dice dice,
                       int depth, const Execution& execution) const {
  require_running(board, "the game is over, so there is no move to choose");
  const Node node{.board = board, .stakes = nardy::cube_info(stakes)};
  return consult(depth, execution, [&](Analyst& analyst) {
    return analyst.choose({.node = &node, .dice = dice}).play;
  });
}

}  // namespace nardy
