#include "review/outline.hpp"

#include "engine/weights/sha256.hpp"
#include "notation/position_text.hpp"

namespace nardy::review {
namespace {

/// eXtreme Gammon's, which make error rates in these games comparable with others.
double weight_of(const Match& match) {
  constexpr double kOnePoint = 1.5;
  constexpr double kNackgammon = 0.952;
  return (match.length() == 1 ? kOnePoint : 1) *
         (match.terms().start == parse_position("nackgammon") ? kNackgammon : 1);
}

Stakes without_cube(Stakes stakes) {
  stakes.cube_limit = 1;
  stakes.jacoby = stakes.beavers = false;
  return stakes;
}

/// Of the plays and the cube actions alone, since records differ on seats, names and lost turns.
std::string fingerprint(const Match& match) {
  constexpr std::size_t kDigits = 32;
  std::string told;
  for (const auto& game : match.games()) {
    for (const Action& action : game->history()) {
      if (!action.is_turn()) {
        told += action.name();
      } else if (action.after && (!action.is_legal() || action.play != Play::none())) {
        std::array<std::uint8_t, kBoardBytes> board{};
        action.after->to_array(board.data());
        told += {static_cast<char>(action.dice.high), static_cast<char>(action.dice.low)};
        told.append(board.begin(), board.end());
      }
    }
  }
  return sha256(std::move(told)).substr(0, kDigits);
}

class Outliner {
 public:
  Outliner(const Match& match, bool shows_cube)
      : shows_cube_(shows_cube), weight_(weight_of(match)) {
    const Stakes stakes = judged(match.terms().stakes);
    Review& review = outline.review = {.players = match.players,
                                       .score = match.score(),
                                       .winner = match.winner(),
                                       .tags = match.tags,
                                       .warnings = match.warnings,
                                       .rules = match.rules(),
                                       .length = match.length(),
                                       .cube_limit = stakes.cube_limit,
                                       .jacoby = stakes.jacoby,
                                       .beavers = stakes.beavers,
                                       .opening = match.terms().opening,
                                       .fingerprint = fingerprint(match)};
    if (!shows_cube_) {
      review.warnings.emplace_back(
          "the record shows no cube, so it is judged without one; give --cube if it had one");
    }
    const std::vector<int> numbers = match.game_numbers();
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      add_game(*match.games()[i], numbers[i]);
    }
  }

  Outline outline;

 private:
  [[nodiscard]] Stakes judged(const Stakes& stakes) const {
    return shows_cube_ ? stakes : without_cube(stakes);
  }

  void add_game(const GameRecord& game, int number) {
    const GameState& first = game.first();
    outline.review.games.push_back({.score = first.stakes.score,
                                    .crawford = first.stakes.crawford,
                                    .winner = game.now().winner,
                                    .points = game.now().points,
                                    .ending = game.now().ending,
                                    .number = number});
    int turn = 0;
    bool has_doubled = false;
    for (const Action& action : game.history()) {
      if (!action.is_turn()) {
        const Kind kind = action.kind == ActionKind::kDouble ? Kind::kDouble : Kind::kTake;
        add(action, turn, kind, {.name = action.name()});
        has_doubled = true;
        continue;
      }
      const bool opens = turn == 0 && !first.is_set_up;
      if (!opens && !has_doubled && judged(action.stakes).cube_is_live()) {
        add(action, turn, Kind::kDouble, {.name = kNoDouble});
      }
      add_play(action, turn++, opens ? std::optional(first.opening) : std::nullopt);
      has_doubled = false;
    }
  }

  void add_play(const Action& action, int turn, std::optional<OpeningRule> opening) {
    const std::optional<Play> play = action.is_legal() ? std::optional(action.play) : std::nullopt;
    Decision& decision = add(action, turn, Kind::kPlay, {.name = action.notation, .play = play});
    decision.dice = action.dice;
    outline.circumstances.back().opening = opening;
    if (!play) {
      decision.illegal = name_of(action.illegal);
      outline.circumstances.back().after = action.after;
    }
  }

  Decision& add(const Action& action, int turn, Kind kind, Choice played) {
    std::vector<GameReview>& games = outline.review.games;
    outline.circumstances.emplace_back();
    return games.back().decisions.emplace_back(Decision{.game = static_cast<int>(games.size()) - 1,
                                                        .turn = turn,
                                                        .player = action.player,
                                                        .kind = kind,
                                                        .on_roll = action.on_roll,
                                                        .position = action.position,
                                                        .stakes = judged(action.stakes),
                                                        .played = std::move(played),
                                                        .weight = weight_});
  }

  bool shows_cube_;
  double weight_;
};

}  // namespace

Outline outline_of(const Match& match) { return Outliner(match, match.cube_known()).outline; }

Review turns_of(const Match& match) {
  Review record = Outliner(match, true).outline.review;
  for (GameReview& game : record.games) {
    std::erase_if(game.decisions, [](const Decision& each) { return each.kind != Kind::kPlay; });
  }
  return record;
}

}  // namespace nardy::review
