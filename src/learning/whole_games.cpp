#include "learning/whole_games.hpp"

#include <numeric>

#include "rules/facts.hpp"
#include "rules/position.hpp"
#include "search/analysis.hpp"
#include "search/outsider.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

constexpr int kLongestWholeGame = 20'000;
constexpr std::size_t kTurnsToAHeartbeat = 50'000;

/// Of a player that is not the random one.
std::vector<Play> chosen_plays(const WholeGames& plan, std::span<const Question> questions,
                               const Execution& execution) {
  std::vector<Play> plays(questions.size());
  if (plan.player.outsider) {
    const std::vector<Board> results = plan.player.outsider->plays(questions);
    for (std::size_t i = 0; i < plays.size(); ++i) {
      const Position position{.rules = plan.rules, .board = questions[i].board};
      plays[i] = play_leading_to(position, questions[i].dice, results[i]).value();
    }
    return plays;
  }
  choose_all(
      plan.rules, plan.player, plays.size(),
      [&](std::size_t i) {
        return std::pair(Node{.board = questions[i].board, .stakes = {}}, questions[i].dice);
      },
      [&](std::size_t i, const ChosenPlay& choice) { plays[i] = choice.play; }, execution);
  return plays;
}

}  // namespace

std::vector<PlayedGame> play_whole_games(const WholeGames& plan, std::vector<Board> boards,
                                         const Execution& execution) {
  std::vector<PlayedGame> games(boards.size());
  std::vector<std::size_t> running(boards.size());
  std::iota(running.begin(), running.end(), std::size_t{0});
  const auto heartbeat = [&](std::size_t /*plays*/) {
    if (execution.heartbeat) {
      execution.heartbeat(games.size() - running.size());
    }
  };
  const bool is_random = !plan.player.model && !plan.player.outsider;
  Random random(scramble(plan.seed));

  for (int turn = 0; !running.empty(); ++turn) {
    if (turn == kLongestWholeGame) {
      throw InvalidArgument("invalid_argument", "a game does not end in 20,000 turns");
    }
    std::vector<ThrownDice> rolls(running.size());
    plan.roll(rolls, turn == 0 && plan.from_start &&
                         usual_opening(plan.rules.variant) == OpeningRule::kBothDice);
    std::vector<Question> questions;
    std::vector<PlayedTurn*> asked;
    for (std::size_t i = 0; i < running.size(); ++i) {
      if ((i + 1) % kTurnsToAHeartbeat == 0) {
        heartbeat(0);
      }
      const Position position{.rules = plan.rules, .board = boards[running[i]]};
      const Dice dice = Dice::of(rolls[i][0], rolls[i][1]);
      PlayedTurn& now = games[running[i]].turns.emplace_back(
          PlayedTurn{.board = array_of(position.board),
                     .play = Play::none(),
                     .faces = rolls[i],
                     .explored = random.unit() < plan.exploration});
      if (is_random || now.explored) {
        const std::vector<Play> plays = position.legal_plays(dice);
        now.play = plays[random.below(static_cast<int>(plays.size()))];
      } else {
        questions.push_back({.board = position.board, .dice = dice});
        asked.push_back(&now);
      }
    }
    if (!questions.empty()) {
      const std::vector<Play> plays = chosen_plays(plan, questions, {execution.threads, heartbeat});
      for (std::size_t i = 0; i < plays.size(); ++i) {
        asked[i]->play = plays[i];
      }
    }
    for (const std::size_t game : running) {
      const Position after =
          Position{plan.rules, boards[game]}.after(games[game].turns.back().play);
      boards[game] = after.board;
      games[game].points = -after.outcome();
    }
    std::erase_if(running, [&](std::size_t game) { return games[game].points != 0; });
    heartbeat(0);
  }
  return games;
}

}  // namespace nardy
