#include "review/judge.hpp"

#include <algorithm>

#include "engine/doubt.hpp"
#include "notation/plays.hpp"
#include "play/opponent.hpp"
#include "review/luck.hpp"

namespace nardy::review {
namespace {

constexpr std::size_t kChoicesKept = 5;
constexpr double kNoDifference = 0.001;  // It is no decision if all choices are this close.
constexpr double kHopeless = -0.9;       // Nor is holding the cube, in a game as good as lost.
constexpr double kFaulty = 0.005;  // The deep effort rolls out a decision that loses this much.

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

/// Whether the grade could change, given the margin of another choice over the one that was made.
bool is_grade_open(const Decision& decision, Margin margin) {
  margin.value *= decision.weight;
  margin.uncertainty *= decision.weight;
  return margin.may_change_grade();
}

/// The best play has no loss to be unsure of, so it gets the doubt of its most dangerous rival.
void note_doubt(Decision& decision, const Ranking& ranking, const RankedMove& played) {
  Margin margin = margin_of(played);
  if (&played == ranking.data()) {
    const auto danger = [](Margin each) { return each.value + each.reach(); };
    for (std::size_t i = 1; i < ranking.size() && ranking[i].depth == played.depth; ++i) {
      Margin rival = margin_of(ranking[i]);
      rival.value = -rival.value;
      margin = i == 1 || danger(rival) > danger(margin) ? rival : margin;
    }
  }
  decision.uncertainty = margin.uncertainty;
  decision.in_doubt = is_grade_open(decision, margin);
}

void note_doubt(Decision& decision, const CubeAnalysis& cube, int beavers) {
  const bool is_answer = decision.kind == Kind::kTake;
  const std::vector<Choice>& choices = decision.choices;
  const Choice& rival = choices[choices[0].name == decision.played.name ? 1 : 0];
  const Margin margin{.value = rival.equity - decision.played.equity,
                      .uncertainty = is_answer ? (1 << beavers) * taking_margin(cube).uncertainty
                                               : holding_margin(cube).uncertainty};
  decision.uncertainty = margin.uncertainty;
  decision.in_doubt = is_grade_open(decision, margin);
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
      note_doubt(decision, ranking, move);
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
                 const Engine& engine, const Method& method) {
  const bool is_forced = decision.position.legal_plays(dice).size() == 1;
  const Request request = request_for(decision, {.depth = is_forced ? 0 : method.depth});
  auto ranking = std::get<Ranking>(engine.run(request));
  rank_plays(decision, ranking);
  if (method.short_rollouts && decision.in_doubt) {
    ranking = std::get<Ranking>(engine.settle(request, std::move(ranking)));
    rank_plays(decision, ranking);
  }
  if (!decision.played.play) {
    decision.played = illegal_choice(decision, circumstances.after, engine, method.depth);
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
  note_doubt(decision, cube, beavers);
}

bool holding_counts(const CubeAdvice& cube) {
  const double margin = cube.no_double - after_double(cube);
  const bool is_wrong = margin < -kNoDifference;
  return is_wrong || (margin > kNoDifference && margin < kCloseCube && cube.no_double > kHopeless);
}

}  // namespace

void search_decision(Decision& decision, const Circumstances& circumstances, const Engine& engine,
                     const Method& method) {
  if (decision.dice) {
    search_play(decision, *decision.dice, circumstances, engine, method);
    return;
  }
  const Request request = request_for(decision, {.depth = method.depth});
  auto cube = std::get<CubeAnalysis>(engine.run(request));
  rank_cube_actions(decision, cube, circumstances.beavers, method.depth);
  if (method.short_rollouts && decision.in_doubt) {
    cube = std::get<CubeAnalysis>(engine.settle(request, cube));
    rank_cube_actions(decision, cube, circumstances.beavers, method.depth);
  }
  decision.counted = decision.played.name != kNoDouble || holding_counts(cube.advice);
}

bool needs_second_opinion(const Decision& decision) {
  return decision.counted && !decision.illegal && decision.played.loss >= kFaulty;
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
