#include "engine/short_rollouts.hpp"

#include <algorithm>
#include <cmath>

#include "engine/doubt.hpp"
#include "eval/features/inputs.hpp"
#include "rollout/rollout.hpp"

namespace nardy {
namespace {

constexpr Allowance kUsually{
    .trials = kMostShortTrials / 2, .turns = 16, .least_doubt = 0.018, .least_loss_doubt = 0.024};
constexpr Allowance kInWallsAndBackGames{
    .trials = kMostShortTrials, .turns = 28, .least_doubt = 0.012, .least_loss_doubt = 0.016};

constexpr double kTargetShare = 0.3;      ///< They stop at this share of the search's uncertainty.
constexpr double kSurvivingShare = 0.35;  ///< Of its error, which cut-off trials repeat.
constexpr std::size_t kMostRivals = 3;

double norm(double one, double other) { return std::sqrt((one * one) + (other * other)); }

/// With luck taken out, a mean can lie a little outside what is possible.
Chances consistent(const std::array<double, kChanceCount>& means) {
  const auto at_most = [&](int i, float most) {
    return std::clamp(static_cast<float>(means[i]), 0.0F, most);
  };
  Chances chances{.win = at_most(0, 1)};
  chances.win_gammon = at_most(1, chances.win);
  chances.win_backgammon = at_most(2, chances.win_gammon);
  chances.lose_gammon = at_most(3, 1 - chances.win);
  chances.lose_backgammon = at_most(4, chances.lose_gammon);
  return chances;
}

/// The uncertainty of a move's loss, as it would be without the cube.
double cubeless_doubt(const RankedMove& best, const RankedMove& move) {
  const double at_stakes =
      norm(best.evaluation.uncertainty.value_or(0), move.evaluation.uncertainty.value_or(0));
  const double cubeless =
      norm(best.evaluation.cubeless_uncertainty, move.evaluation.cubeless_uncertainty);
  return at_stakes > 0 ? move.loss_uncertainty.value_or(0) * cubeless / at_stakes : 0;
}

/// The places of the moves to roll out beside the first, in rising order.
std::vector<std::size_t> rivals_in(std::span<const RankedMove> moves, const Request& request,
                                   const Allowance& allowance) {
  std::vector<std::size_t> rivals;
  bool is_worthwhile = false;
  for (std::size_t i = 1; i < moves.size(); ++i) {
    const RankedMove& move = moves[i];
    const bool is_included = std::ranges::count(request.included, move.result) > 0;
    if (is_included ? move.in_doubt || margin_of(move).may_change_grade()
                    : move.in_doubt && rivals.size() < kMostRivals) {
      rivals.push_back(i);
      is_worthwhile = is_worthwhile || cubeless_doubt(moves[0], move) >= allowance.least_loss_doubt;
    }
  }
  return is_worthwhile ? rivals : std::vector<std::size_t>();
}

Job short_job(const Rules& rules, const Model& model, int turns, std::uint64_t seed) {
  const Options options{.truncate = turns, .seed = seed};
  return make_job(rules, settings_for(Task::kRollOut, options), {.model = model}, std::nullopt,
                  std::nullopt);
}

/// A side waits with two points in the other's home, and is far behind in the race.
bool plays_back_game(const Side& side, const Side& other) {
  constexpr int kFarBehind = 50;
  const PointSet anchors = side.occupied & ~side.blots() & between(kHead - kHomeEdge + 1, kHead);
  return size_of(anchors) >= 2 && side.pips - other.pips >= kFarBehind;
}

/// A prime in backgammon is no such wall: the search is hardly less sure of it than of other games.
bool has_wall_or_back_game(const Position& position) {
  const Board& board = position.board;
  return with_game(position.rules, [&]<Game G>(const G&) {
    return G::kHits ? plays_back_game(board.mine, board.theirs) ||
                          plays_back_game(board.theirs, board.mine)
                    : phase_of<G>(board) == Phase::kBlocked;
  });
}

Allowance allowance_for(const Rules& rules, const Board& board) {
  return has_wall_or_back_game({.rules = rules, .board = board}) ? kInWallsAndBackGames : kUsually;
}

}  // namespace

bool is_open_question(const Position& position, const CubeAnalysis& cube) {
  if (is_in_doubt(cube)) {
    return true;
  }
  // What these are worth is decided long after the search ends, so their errors can be very large.
  constexpr double kWorstErrors = 4;
  const double reach = kCloseCube + (kWorstErrors * taking_margin(cube).uncertainty);
  return has_wall_or_back_game(position) && std::abs(holding_margin(cube).value) < reach;
}

bool gains_by_short_rollouts(const Rules& rules, const Request& request, const Result& searched) {
  const Allowance allowance = allowance_for(rules, request.board);
  if (const auto* const cube = std::get_if<CubeAnalysis>(&searched)) {
    return cube->advice.available && cube->evaluation.cubeless_uncertainty >= allowance.least_doubt;
  }
  const auto* const moves = std::get_if<std::vector<RankedMove>>(&searched);
  return moves != nullptr && !rivals_in(*moves, request, allowance).empty();
}

ShortRollouts::ShortRollouts(const Rules& rules, const Model& model, const Request& request,
                             const Node& node, const Execution& execution)
    : request_(&request),
      node_(node),
      execution_(&execution),
      allowance_(allowance_for(rules, node.board)),
      job_(short_job(rules, model, allowance_.turns, request.options.seed)),
      judge_(rules, model),
      reporter_(rules, model.behaviour, node.stakes),
      uncertainty_(rules, judge_, kSearchDepth) {}

Result ShortRollouts::settled(const Result& searched) {
  if (const auto* const cube = std::get_if<CubeAnalysis>(&searched)) {
    return settled_cube(*cube);
  }
  return settled_moves(std::get<std::vector<RankedMove>>(searched));
}

Comparison ShortRollouts::rolled_out(const CubeInfo& stakes,
                                     const std::vector<Candidate>& candidates, double doubt) const {
  Comparison comparison(job_, stakes, candidates);
  const StopRule rule{.trials = allowance_.trials, .target_error = kTargetShare * doubt};
  roll_out(job_, {&comparison, 1}, rule, *execution_);
  return comparison;
}

CubeAnalysis ShortRollouts::settled_cube(const CubeAnalysis& searched) {
  const double of_holding = searched.no_double_uncertainty.value_or(0);
  const double of_taking = searched.double_take_uncertainty.value_or(0);
  const Comparison trials =
      rolled_out(node_.stakes, cube_candidates(node_), std::max(of_holding, of_taking));
  CubeAnalysis cube = reporter_.cube(trials);
  if (cube.is_free && cube.advice.no_double > cube.advice.double_take) {  // Only noise says so.
    cube.advice = advise(node_.stakes, cube.advice.double_take, cube.advice.double_take);
    cube.evaluation = reporter_.evaluation(consistent(cube.evaluation.chances), cube.advice.best());
    cube.evaluation.trials = trials.trials(0);
  }
  const double holding = norm(cube.no_double_error.value_or(0), kSurvivingShare * of_holding);
  const double taking = norm(cube.double_take_error.value_or(0), kSurvivingShare * of_taking);
  cube.no_double_uncertainty = holding;
  cube.double_take_uncertainty = taking;
  const double share_left = norm(holding, taking) / norm(of_holding, of_taking);
  uncertainty_.rate(cube.evaluation, node_, consistent(cube.evaluation.chances),
                    share_left * searched.evaluation.cubeless_uncertainty);
  return cube;
}

void ShortRollouts::revalue(RankedMove& move, const Chances& theirs) {
  const Node reply = node_.after(move.result);
  const Evaluation old = move.evaluation;
  const double equity = -Sensitivity(judge_, reply, CubeBranch::kBest)
                             .moved(-old.equity, consistent(old.chances).flipped(), theirs);
  move.evaluation = reporter_.evaluation(theirs.flipped(), equity);
  uncertainty_.rate(move.evaluation, reply, theirs, old.cubeless_uncertainty);
}

std::vector<RankedMove> ShortRollouts::settled_moves(std::vector<RankedMove> moves) {
  std::vector<Candidate> candidates{{.board = moves[0].result, .opponent_on_roll = true}};
  double doubt = 0;
  for (const std::size_t place : rivals_in(moves, *request_, allowance_)) {
    doubt = std::max(doubt, cubeless_doubt(moves[0], moves[place]));
    const auto rival = moves.begin() + static_cast<std::ptrdiff_t>(place);
    std::rotate(moves.begin() + std::ssize(candidates), rival, rival + 1);
    candidates.push_back({.board = moves[candidates.size()].result, .opponent_on_roll = true});
  }
  const Comparison trials = rolled_out(CubeInfo{}, candidates, doubt);

  // The other moves share most of the first one's error, so they get its correction.
  const Chances searched = consistent(moves[0].evaluation.chances);
  const double correction = consistent(trials.chances(0)).equity() - searched.equity();
  const double tilt = std::clamp(correction / std::max(openness(searched), 0.05), -1.0, 1.0);
  std::size_t best = 0;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    Evaluation& worth = moves[i].evaluation;
    const bool is_rolled = i < candidates.size();
    if (worth.cubeless_uncertainty > 0 && is_rolled) {
      worth.cubeless_uncertainty =
          norm(trials.equity(i).error, kSurvivingShare * worth.cubeless_uncertainty);
      revalue(moves[i], consistent(trials.chances(i)).flipped());
    } else if (worth.cubeless_uncertainty > 0) {
      revalue(moves[i], tilted(consistent(worth.chances), tilt).flipped());
    }
    best = is_rolled && worth.equity > moves[best].evaluation.equity ? i : best;
  }

  const double first_doubt = moves[best].loss_uncertainty.value_or(0);
  for (std::size_t i = 0; i < moves.size(); ++i) {
    RankedMove& move = moves[i];
    move.loss = std::max(moves[best].evaluation.equity - move.evaluation.equity, 0.0);
    if (i >= candidates.size()) {
      continue;
    }
    const double slope = Sensitivity(judge_, node_.after(move.result), CubeBranch::kBest)
                             .slope(consistent(move.evaluation.chances).flipped(), doubt);
    const double noise = slope * trials.lead(best, i).error;
    const double searched_doubt = std::max(first_doubt, move.loss_uncertainty.value_or(0));
    move.evaluation.trials = trials.trials(i);
    move.evaluation.error = slope * trials.equity(i).error;
    move.loss_error = noise;
    move.loss_uncertainty = i == best ? 0 : norm(noise, kSurvivingShare * searched_doubt);
  }
  std::ranges::stable_sort(std::span(moves).first(candidates.size()), std::greater(),
                           [](const RankedMove& move) { return move.evaluation.equity; });
  mark_doubts(moves);
  return moves;
}

}  // namespace nardy
