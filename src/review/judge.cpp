#include "review/judge.hpp"

#include <algorithm>

#include "notation/plays.hpp"
#include "play/opponent.hpp"
#include "review/luck.hpp"

namespace nardy::review {
namespace {

constexpr std::size_t kChoicesKept = 5;
constexpr double kNoDifference = 0.001;  // It is no decision if all choices are this close.
constexpr double kObvious = 0.2;         // Nor is holding the cube, if doubling costs this much,
constexpr double kHopeless = -0.9;       // or if the game is as good as lost.
constexpr double kDoubtful = 0.005;

using Ranking = std::vector<RankedMove>;

/// With the chances of the side on roll, or else of its opponent.
Choice choice_of(std::string name, const Evaluation& worth, bool is_on_roll) {
  const auto [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = worth.chances;
  return {.name = std::move(name),
          .equity = is_on_roll ? worth.equity : -worth.equity,
          .win = is_on_roll ? win : 1 - win,
          .win_gammon = is_on_roll ? win_gammon : lose_gammon,
          .lose_gammon = is_on_roll ? lose_gammon : win_gammon,
          .trials = worth.trials};
}

/// None unless a legal play was made.
std::optional<Board> result_of_play(const Decision& decision) {
  const std::optional<Play>& play = decision.played.play;
  return play ? std::optional(decision.position.after(*play).board) : std::nullopt;
}

Request request_for(const Decision& decision, const Options& options) {
  Request request{.task = decision.dice ? Task::kMoves : Task::kCube,
                  .board = decision.position.board,
                  .stakes = decision.stakes,
                  .dice = decision.dice.value_or(Dice{}),
                  .options = options};
  if (const std::optional<Board> played = result_of_play(decision)) {
    request.included.push_back(*played);
  }
  return request;
}

/// An illegal play is left as it is.
void rank_plays(Decision& decision, const Ranking& ranking) {
  const std::optional<Board> played = result_of_play(decision);
  decision.choices.clear();
  for (const RankedMove& move : ranking) {
    if (move.result != played && decision.choices.size() >= kChoicesKept) {
      continue;
    }
    Choice choice = choice_of(play_text(decision.position, move.play), move.evaluation, true);
    choice.play = move.play;
    // A play that was filtered out may look better than the best.
    choice.loss = std::max(move.loss, 0.0);
    choice.depth = move.depth;
    if (move.result == played) {
      decision.played = choice;
    }
    decision.choices.push_back(std::move(choice));
  }
}

Choice illegal_choice(const Decision& decision, const std::optional<Board>& after,
                      const Engine& engine, int depth) {
  Choice choice = decision.choices.front();
  if (after) {
    const auto theirs = std::get<Evaluation>(engine.run(
        {.board = *after, .stakes = decision.stakes.swapped(), .options = {.depth = depth}}));
    choice = choice_of("", theirs, false);
    choice.loss = std::max(decision.choices.front().equity + theirs.equity, 0.0);
    choice.depth = depth;
  }
  choice.name = decision.played.name;
  choice.play.reset();
  return choice;
}

void search_play(Decision& decision, Dice dice, const Circumstances& circumstances,
                 const Engine& engine, int depth) {
  const bool is_forced = decision.position.legal_plays(dice).size() == 1;
  const auto ranking =
      std::get<Ranking>(engine.run(request_for(decision, {.depth = is_forced ? 0 : depth})));
  rank_plays(decision, ranking);
  if (!decision.played.play) {
    decision.played = illegal_choice(decision, circumstances.after, engine, depth);
  }
  const auto matters = [](const RankedMove& move) { return move.loss > kNoDifference; };
  decision.counted = decision.played.play && std::ranges::any_of(ranking, matters);
  decision.luck =
      luck_of(engine, decision.position.board, decision.stakes, dice, circumstances.opening);
}

double after_double(const CubeAdvice& cube) { return std::min(cube.double_take, cube.double_pass); }

/// What each cube action is worth to the player who decides.
std::vector<std::pair<const char*, double>> cube_equities(const Decision& decision,
                                                          const CubeAdvice& cube, int beavers) {
  if (decision.kind == Kind::kDouble) {
    return {{kNoDouble, cube.no_double}, {kDouble, after_double(cube)}};
  }
  const auto [take, drop, beaver] = answer_equities(cube, beavers);
  if (decision.stakes.beavers) {
    return {{kTake, take}, {kDrop, drop}, {kBeaver, beaver}};
  }
  return {{kTake, take}, {kDrop, drop}};
}

void rank_cube_actions(Decision& decision, const CubeAnalysis& cube, int beavers, int depth) {
  const auto equities = cube_equities(decision, cube.advice, beavers);
  const double best =
      std::ranges::max(equities, {}, &std::pair<const char*, double>::second).second;
  decision.choices.clear();
  for (const auto& [name, equity] : equities) {
    Choice choice = choice_of(name, cube.evaluation, decision.player == decision.on_roll);
    choice.equity = equity;
    choice.loss = best - equity;
    choice.depth = depth;
    if (choice.name == decision.played.name) {
      decision.played = choice;
    }
    decision.choices.push_back(std::move(choice));
  }
  std::ranges::stable_sort(decision.choices, {}, &Choice::loss);
}

bool holding_counts(const CubeAdvice& cube) {
  const double margin = cube.no_double - after_double(cube);
  const bool is_wrong = margin < -kNoDifference;
  return is_wrong || (margin > kNoDifference && margin < kObvious && cube.no_double > kHopeless);
}

}  // namespace

void search_decision(Decision& decision, const Circumstances& circumstances, const Engine& engine,
                     int depth) {
  if (decision.dice) {
    search_play(decision, *decision.dice, circumstances, engine, depth);
    return;
  }
  const auto cube = std::get<CubeAnalysis>(engine.run(request_for(decision, {.depth = depth})));
  rank_cube_actions(decision, cube, circumstances.beavers, depth);
  decision.counted = decision.played.name != kNoDouble || holding_counts(cube.advice);
}

bool is_doubtful(const Decision& decision) {
  return decision.counted && !decision.illegal && decision.played.loss >= kDoubtful &&
         decision.played.trials == 0;
}

Request second_opinion(const Decision& decision) {
  return request_for(decision, {.effort = Effort::kDeep});
}

void settle(Decision& decision, const Circumstances& circumstances, const Result& result) {
  if (decision.dice) {
    rank_plays(decision, std::get<Ranking>(result));
  } else {
    rank_cube_actions(decision, std::get<CubeAnalysis>(result), circumstances.beavers,
                      decision.played.depth);
  }
}

}  // namespace nardy::review
