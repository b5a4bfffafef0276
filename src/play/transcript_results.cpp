#include "play/transcript_results.hpp"

#include <algorithm>

#include "notation/id_fields.hpp"

namespace nardy {
namespace {

using Remark = std::optional<std::string>;

bool says_wins(const TranscriptEntry& line) { return line.kind == TranscriptEntry::Kind::kWins; }

/// Lower is more trustworthy: a column that is certain, then any column, then the loser's line.
int doubt_of(const TranscriptEntry& line) {
  return (line.doubtful ? 4 : 0) + (line.player ? 0 : 2) + (says_wins(line) ? 1 : 0);
}

/// The first that a winner's line gives, or else a loser's.
std::int64_t stated_points(const GameTranscript& written) {
  for (const bool of_winner : {true, false}) {
    for (const TranscriptEntry& line : written.results) {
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
int last_stated_cube(const GameTranscript& written) {
  const int takes = written.cube_turns() - std::min(written.count(TranscriptEntry::Kind::kDrop), 1);
  const std::int64_t cube = written.cube << std::clamp(takes, 0, kLargestCubeExponent);
  return static_cast<int>(std::min<std::int64_t>(cube, kLargestCube));
}

}  // namespace

StatedResult stated_result(const GameTranscript& written, const GameTranscript* following,
                           int length) {
  if (following != nullptr && following->number <= std::int64_t{written.number} + 1 &&
      written.score && following->score) {
    const auto gain = [&](int seat) {
      return following->score.value()[seat] - written.score.value()[seat];
    };
    for (const int seat : {0, 1}) {
      if (gain(seat) > 0 && gain(1 - seat) == 0) {
        return {.winner = seat, .points = gain(seat), .certain = true};
      }
    }
  }
  if (written.results.empty()) {
    return {};
  }
  const std::int64_t points = stated_points(written);
  if (points != 0 && written.score &&
      std::ranges::any_of(written.results, &TranscriptEntry::ends_match)) {
    const auto reaches = [&](int seat) { return written.score.value()[seat] + points >= length; };
    if (reaches(0) != reaches(1)) {
      return {.winner = reaches(0) ? 0 : 1, .points = points};
    }
  }
  const TranscriptEntry& line = *std::ranges::min_element(written.results, {}, doubt_of);
  const int column = line.player.value_or(0);
  return {.winner = line.kind == TranscriptEntry::Kind::kLoses ? 1 - column : column,
          .points = points,
          .guessed = line.doubtful && !line.player};
}

Remark apply_result(GameRecord& game, GameReplay& replay, const GameTranscript& written,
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
  const int cube = is_broken ? last_stated_cube(written) : game.now().stakes.cube;
  const bool is_credible = result.certain || (is_broken && written.broken_off) ||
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

Remark remark_on_result_line(const GameState& end, const GameTranscript& written) {
  if (!end.winner) {
    if (written.vague_result) {
      return "has no winner: the result on " + *written.vague_result + " must be like 'White wins'";
    }
    return std::nullopt;
  }
  std::vector<std::int64_t> said;
  for (const TranscriptEntry& line : written.results) {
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
