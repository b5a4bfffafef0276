#include "play/transcript_results.hpp"

#include <algorithm>

#include "notation/id_fields.hpp"

namespace nardy {
namespace {

using Remark = std::optional<std::string>;

bool says_wins(const ToldEntry& line) { return line.kind == ToldEntry::Kind::kWins; }

/// A line with no column to go by counts least, and a line of the loser's counts most.
int doubt_of(const ToldEntry& line) {
  return (line.doubtful ? 4 : 0) + (line.player ? 0 : 2) + (says_wins(line) ? 1 : 0);
}

/// The first that a winner's line gives, or else a loser's.
std::int64_t stated_points(const ToldGame& told) {
  for (const bool of_winner : {true, false}) {
    for (const ToldEntry& line : told.results) {
      if (says_wins(line) == of_winner && line.value.value_or(0) != 0) {
        return line.value.value();
      }
    }
  }
  return 0;
}

/// Some programs count only the points that the match needs.
bool both_win_match(const GameState& end, std::int64_t points) {
  const Stakes& stakes = end.stakes;
  const std::int64_t fewer = std::min<std::int64_t>(end.points, points);
  return stakes.match_length > 0 && stakes.score[end.winner.value()] + fewer >= stakes.match_length;
}

Remark check_on_board(const GameState& end, GameReplay& replay, const StatedResult& result) {
  if (result.certain && result.winner != end.winner) {
    return "is won on the board by the other player than the next score shows";
  }
  if (result.points == 0 || result.points == end.points || both_win_match(end, result.points)) {
    return std::nullopt;
  }
  return replay.dispute_points(result.points, result.certain);
}

/// The cube may have been turned in the part of a game that could not be followed.
int last_told_cube(const ToldGame& told) {
  const int takes = told.cube_turns() - std::min(told.count(ToldEntry::Kind::kDrop), 1);
  const std::int64_t cube = told.cube << std::clamp(takes, 0, kLargestCubeExponent);
  return static_cast<int>(std::min<std::int64_t>(cube, kLargestCube));
}

}  // namespace

StatedResult stated_result(const ToldGame& told, const ToldGame* following, int length) {
  if (following != nullptr && following->number <= std::int64_t{told.number} + 1 && told.score &&
      following->score) {
    const auto gain = [&](int seat) {
      return following->score.value()[seat] - told.score.value()[seat];
    };
    for (const int seat : {0, 1}) {
      if (gain(seat) > 0 && gain(1 - seat) == 0) {
        return {.winner = seat, .points = gain(seat), .certain = true};
      }
    }
  }
  if (told.results.empty()) {
    return {};
  }
  const std::int64_t points = stated_points(told);
  if (points != 0 && told.score && std::ranges::any_of(told.results, &ToldEntry::ends_match)) {
    const auto reaches = [&](int seat) { return told.score.value()[seat] + points >= length; };
    if (reaches(0) != reaches(1)) {
      return {.winner = reaches(0) ? 0 : 1, .points = points};
    }
  }
  const ToldEntry& line = *std::ranges::min_element(told.results, {}, doubt_of);
  const int column = line.player.value_or(0);
  return {.winner = line.kind == ToldEntry::Kind::kLoses ? 1 - column : column,
          .points = points,
          .guessed = line.doubtful && !line.player};
}

Remark settle(GameRecord& game, GameReplay& replay, const ToldGame& told,
              const StatedResult& result) {
  if (game.now().winner) {
    return check_on_board(game.now(), replay, result);
  }
  if (!result.winner) {
    return std::nullopt;
  }
  if (game.now().offer && game.now().offer.value().beavers > 0) {
    game.turn_cube(ActionKind::kTake);
  }
  const bool is_broken = game.now().ending.has_value();
  const int cube = is_broken ? last_told_cube(told) : game.now().stakes.cube;
  const bool is_credible = result.certain || (is_broken && told.broken_off) ||
                           result.points <= std::max(3 * cube, game.now().stakes.match_length);
  const auto points = static_cast<int>(
      within(is_credible && result.points != 0 ? result.points : cube, 1, kMostPoints, "points"));
  if (is_broken) {
    game.score_as(*result.winner, points);
  } else {
    game.concede(1 - *result.winner, points);
  }
  if (!is_credible) {
    return filled("cannot be worth {stated} points, and is counted as {points}",
                  {{"stated", result.points}, {"points", points}});
  }
  if (result.guessed && !is_broken) {
    return "has a result in neither column, so its winner is a guess";
  }
  return std::nullopt;
}

Remark overruled(const GameState& end, const ToldGame& told) {
  if (!end.winner) {
    if (told.vague_result) {
      return "has no winner: the result on " + *told.vague_result + " must be like 'White wins'";
    }
    return std::nullopt;
  }
  std::vector<std::int64_t> said;
  for (const ToldEntry& line : told.results) {
    if (line.named && line.player != end.winner) {
      return "is won on the board by the other player than its result says";
    }
    if (line.value.value_or(0) != 0) {
      said.push_back(line.value.value());
    }
  }
  if (said.empty() || std::ranges::count(said, end.points) > 0 ||
      both_win_match(end, std::ranges::min(said))) {
    return std::nullopt;
  }
  return filled("is counted as {points} by the next score, and its result line says {said}",
                {{"points", end.points}, {"said", said.front()}});
}

}  // namespace nardy
