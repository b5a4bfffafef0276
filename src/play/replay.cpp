#include "play/replay.hpp"

#include "notation/plays.hpp"

namespace nardy {
namespace {

std::string turn_text(Dice dice, const std::string& play) { return roll_text(dice) + ": " + play; }

}  // namespace

void Remarks::fault(const std::string& remark) {
  if (faults == Faults::kRefuse) {
    throw ParseError("impossible_record", "{fault}", {{"fault", remark}});
  }
  note(remark);
}

std::string score_text(std::int64_t first, std::int64_t second) {
  return filled("({first}, {second})", {{"first", first}, {"second", second}});
}

std::string wrong_score(const std::string& stated, const Match& match) {
  const auto [first, second] = match.score();
  return "the score is " + stated + ", and should be " + score_text(first, second);
}

std::string disproved_limit(const std::string& game, int limit, Faults faults) {
  return game + " disproves that " +
         (limit == 1 ? "there is no cube" : cube_limit_error({.cube_limit = limit}).what()) +
         (faults == Faults::kWarn ? ", so that is ignored" : "");
}

void GameReplay::give_turn(std::optional<int> player) {
  if (!game_.now().player) {
    game_.start_with(player.value_or(0));
  } else if (player && game_.now().to_act() != player && !game_.skip_turn()) {
    throw Break("a turn of " + remarks_.players[1 - *player] + " is missing before this one");
  }
}

void GameReplay::turn_cube(ActionKind kind) {
  try {
    game_.turn_cube(kind);
  } catch (const Error& error) {
    throw Break(error.what());
  }
}

void GameReplay::roll(Faces dice) {
  try {
    game_.roll(dice);
  } catch (const Error& error) {
    throw Break(error.what());
  }
}

bool GameReplay::play(std::string_view text, bool stood) {
  try {
    game_.play(text, true);
  } catch (const IllegalMove& error) {
    throw Break(turn_text(game_.now().dice.value(), hops_text(read_hops(text))) +
                    " cannot be played (" + error.what() + ")",
                std::string(text));
  } catch (const Error& error) {
    throw Break(error.what());
  }
  const Action& turn = game_.history().back();
  if (!turn.is_legal()) {
    const std::string remark =
        turn_text(turn.dice, turn.notation) + " is illegal (" + name_of(turn.illegal) + ")";
    if (stood || remarks_.faults == Faults::kWarn) {
      remarks_.note(remark + " and stands as played");
    } else {
      remarks_.fault(remark);
    }
  }
  return turn.is_legal();
}

void GameReplay::break_off(const Break& lost, std::string_view left_out) {
  const bool goes_on = remarks_.faults == Faults::kWarn;
  remarks_.fault(lost.what() +
                 (goes_on ? "; " + name_ + " breaks off here" + std::string(left_out) : ""));
  game_.break_off(lost.play);
}

void GameReplay::end_as_broken_off() {
  remarks_.fault("the record of " + name_ + " breaks off");
  game_.break_off();
}

void GameReplay::note_surplus(std::string_view left_out) {
  remarks_.fault(name_ + " is over, but its record goes on" + std::string(left_out));
}

std::string GameReplay::dispute_points(std::int64_t points, bool was_scored) {
  const int worth = game_.now().points;
  if (was_scored) {
    game_.score_as(game_.now().winner.value(),
                   static_cast<int>(within(points, 1, kMostPoints, "points")));
  }
  return filled(was_scored ? "is worth {worth} on the board, but was scored as {points}"
                           : "is worth {worth} on the board, not {points}",
                {{"worth", worth}, {"points", points}});
}

}  // namespace nardy
