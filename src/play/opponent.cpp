#include "play/opponent.hpp"

#include <algorithm>

#include "notation/position_id.hpp"

namespace nardy {
namespace {

/// Equity that is not worth playing on for.
constexpr double kNegligible = 0.05;

Result searched(const Opponent& opponent, Request request) {
  request.options.depth = opponent.depth;
  return opponent.engine.run(request, opponent.execution);
}

CubeAnalysis cube_of(const Opponent& opponent, const Board& board, const Stakes& stakes) {
  return std::get<CubeAnalysis>(
      searched(opponent, {.task = Task::kCube, .board = board, .stakes = stakes}));
}

RankedMove best_of(const Opponent& opponent, const Board& board, const Stakes& stakes, Dice dice) {
  const Request request{.task = Task::kMoves, .board = board, .stakes = stakes, .dice = dice};
  return std::get<std::vector<RankedMove>>(searched(opponent, request)).at(0);
}

}  // namespace

std::array<double, 3> answer_equities(const CubeAdvice& advice, int beavers) {
  const double scale = 1 << beavers;
  const double plain_take = advice.should_beaver ? advice.double_take / 2 : advice.double_take;
  const double take = scale * (beavers % 2 == 1 ? plain_take : -plain_take);
  return {take, -scale * advice.double_pass, 2 * take};
}

Play Opponent::play(const Board& board, const Stakes& stakes, Dice dice) const {
  // A ranking costs more, but it can share a deep search among threads.
  if (depth < kSearchDepth || board.finished()) {
    return engine.best_move(board, stakes, dice, depth, execution);
  }
  return best_of(*this, board, stakes, dice).play;
}

bool Opponent::doubles(const Board& board, const Stakes& stakes) const {
  return uses_cube && stakes.cube_is_live() && cube_of(*this, board, stakes).advice.should_double;
}

ActionKind Opponent::answer(const Board& board, const CubeOffer& offer) const {
  constexpr std::array kAnswers{ActionKind::kTake, ActionKind::kDrop, ActionKind::kBeaver};
  if (!uses_cube) {
    return ActionKind::kTake;
  }
  const auto equities = answer_equities(cube_of(*this, board, offer.before).advice, offer.beavers);
  const auto allowed = std::span(equities).first(offer.may_be_beavered() ? 3 : 2);
  return kAnswers[std::ranges::max_element(allowed) - allowed.begin()];
}

bool Opponent::accepts(const GameState& state, Resignation resignation) const {
  within(resignation.level, 1, largest_win(state.position.rules.variant), "level");
  if (state.is_final(resignation)) {
    return true;
  }
  const Board& board = state.position.board;
  const Stakes stakes = state.stakes_on_roll();
  const double on_roll = state.dice ? best_of(*this, board, stakes, *state.dice).evaluation.equity
                                    : cube_of(*this, board, stakes).evaluation.equity;
  const double playing_on = resignation.player == state.player.value_or(0) ? on_roll : -on_roll;
  const Request resigned{.board = lost_board(state.position.rules, resignation.level),
                         .stakes = state.stakes_of(resignation.player)};
  return std::get<Evaluation>(engine.run(resigned)).equity <= playing_on + kNegligible;
}

Intent Opponent::decide(const GameState& state) const {
  state.require_running();
  const Board& board = state.position.board;
  if (state.resignation) {
    return {accepts(state, *state.resignation) ? "accept" : "reject"};
  }
  if (state.offer) {
    return {kActionNames[static_cast<int>(answer(board, *state.offer))]};
  }
  if (state.dice) {
    return {"play", play(board, state.stakes_on_roll(), *state.dice)};
  }
  return {state.may_double() && doubles(board, state.stakes_on_roll()) ? "double" : "roll"};
}

Board lost_board(const Rules& rules, int level) {
  Sides sides;
  sides[0].count[level == 3 ? kBar : 1] = level == 1 ? 1 : rules.checkers;
  return position_of(sides, rules).board;
}

}  // namespace nardy
