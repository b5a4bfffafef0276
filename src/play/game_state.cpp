#include "play/game_state.hpp"

#include <algorithm>

#include "rules/facts.hpp"

namespace nardy {
namespace {

InvalidArgument game_over_error() { return {"game_over", "the game is over"}; }

std::optional<InvalidArgument> unanswered(const GameState& state) {
  if (state.resignation) {
    return InvalidArgument("resignation_unanswered", "the resignation must be answered first");
  }
  if (state.offer) {
    return InvalidArgument("double_unanswered", "the double must be answered first");
  }
  return std::nullopt;
}

}  // namespace

OpeningRule opening_from_json(const Json& name, const Rules& rules) {
  if (name.is_null()) {
    return usual_opening(rules.variant);
  }
  return static_cast<OpeningRule>(name.choice(kOpeningNames, "opening"));
}

InvalidArgument cube_limit_error(const Stakes& stakes) {
  if (!stakes.has_cube()) {
    return {"no_cube", "this game has no cube"};
  }
  return {"cube_at_limit", "the cube stops at {limit}", {{"limit", stakes.top_cube()}}};
}

std::optional<int> GameState::to_act() const {
  if (ending) {
    return std::nullopt;
  }
  if (resignation) {
    return 1 - resignation->player;
  }
  return offer && offer->beavers % 2 == 0 ? 1 - player.value() : player;
}

std::optional<InvalidArgument> GameState::why_no_double() const {
  const Stakes mine = stakes_on_roll();
  if (ending) {
    return game_over_error();
  }
  if (!mine.has_cube()) {
    return cube_limit_error(mine);
  }
  if (!player || (rolls == 0 && !is_set_up)) {
    return InvalidArgument("double_too_early", "the cube cannot be turned before the first play");
  }
  if (offer || resignation) {
    return unanswered(*this);
  }
  if (dice) {
    return InvalidArgument("doubled_after_roll", "a double must come before the roll");
  }
  if (mine.crawford) {
    return InvalidArgument("crawford_cube", "the cube is not turned in the Crawford game");
  }
  if (mine.owner == Owner::kTheirs) {
    return InvalidArgument("cube_not_owned", "the opponent owns the cube");
  }
  return mine.may_double() ? std::nullopt : std::optional(cube_limit_error(mine));
}

int GameState::worth(int level) const {
  return stakes.cube * (stakes.jacoby && stakes.owner == Owner::kNobody ? 1 : level);
}

int GameState::worst_level(int loser) const {
  const auto [side, other] =
      loser == player.value_or(0) ? position.board : position.board.swapped();
  if (side.off() > 0) {
    return 1;
  }
  // A backgammon needs a checker in the winner's home, or one that could yet be sent back there.
  const bool is_safe =
      side.rearmost() < kBar - kHomeEdge && side.rearmost() + other.rearmost() < kBar;
  return is_safe ? 2 : largest_win(position.rules.variant);
}

bool GameState::is_final(Resignation offered) const {
  const int given = worth(offered.level);
  const int needed = stakes.match_length - stakes.score[1 - offered.player];
  // A later double does not count, since the loser could drop it.
  return given >= worth(worst_level(offered.player)) ||
         (stakes.match_length > 0 && given >= needed);
}

int GameState::margin() const {
  return winner ? std::clamp(points / stakes.cube, 1, largest_win(position.rules.variant)) : 0;
}

void GameState::require_running() const {
  if (ending) {
    throw game_over_error();
  }
}

void GameState::require_no_offer() const {
  require_running();
  if (const std::optional<InvalidArgument> error = unanswered(*this)) {
    throw InvalidArgument(*error);
  }
}

}  // namespace nardy
