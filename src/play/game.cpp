#include "play/game.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "notation/plays.hpp"
#include "rules/validate.hpp"

namespace nardy {
namespace {

void require(bool condition, const char* code, const char* message) {
  if (!condition) {
    throw InvalidArgument(code, message);
  }
}

void end(GameState& state, Ending ending, int winner, int points) {
  state.ending = ending;
  state.winner = winner;
  state.points = points;
  state.offer.reset();
  state.resignation.reset();
}

}  // namespace

GameRecord::GameRecord(const GameState& first, DiceSource dice)
    : dice_(std::move(dice)), stages_{{.state = first, .entries = 0, .actor = {}}} {}

GameState GameRecord::fresh(const Position& position, const Stakes& stakes, OpeningRule opening,
                            bool is_set_up) {
  require(!position.board.finished(), "finished_start",
          "a game cannot start from a finished position");
  return {.position = position,
          .stakes = checked_stakes(stakes),
          .opening = opening,
          .is_set_up = is_set_up};
}

const Action* GameRecord::last_turn() const {
  const auto last = std::find_if(history_.rbegin(), history_.rend(),
                                 [](const Action& action) { return action.is_turn(); });
  return last == history_.rend() ? nullptr : &*last;
}

GameState& GameRecord::advance(std::optional<int> actor, std::optional<Action> entry) {
  if (entry) {
    history_.push_back(std::move(*entry));
  }
  stages_.push_back({.state = now(), .entries = history_.size(), .actor = actor});
  return stages_.back().state;
}

void GameRecord::start_with(int player) {
  now().require_no_offer();
  require(!now().player, "already_started", "the game has started");
  within(player, 0, 1, "player");
  advance({}).player = player;
}

int GameRecord::start(std::optional<Faces> faces) {
  const auto [first, second] = faces ? *faces : dice_.throw_at("opening", false);
  const Dice dice = checked_dice(first, second);
  require(!dice.is_double(), "tied_opening", "a tie in the opening throw is thrown again");
  start_with(first > second ? 0 : 1);
  if (now().opening == OpeningRule::kBothDice) {
    stages_.back().state.dice = dice;
  }
  return now().player.value();
}

Dice GameRecord::roll(std::optional<Faces> faces) {
  now().require_no_offer();
  if (!now().player) {
    require(!faces || now().opening == OpeningRule::kBothDice, "starter_unknown",
            "call start() first, to settle who rolls these dice");
    start(faces);
    if (now().dice) {
      return *now().dice;
    }
  }
  require(!now().dice, "already_rolled", "the dice are rolled and must be played");
  const bool doubles = !now().opens_with_both_dice();
  const auto [first, second] =
      faces ? *faces : dice_.throw_at(std::to_string(now().rolls), doubles);
  const Dice dice = checked_dice(first, second);
  require(doubles || !dice.is_double(), "opening_double",
          "with both_dice, no game opens on a double");
  advance(now().player).dice = dice;
  return dice;
}

Action GameRecord::begun_turn() const {
  now().require_running();
  require(now().dice.has_value(), "not_rolled", "roll the dice first");
  now().require_no_offer();
  return {.player = now().player.value(),
          .on_roll = now().player.value(),
          .position = now().position,
          .stakes = now().stakes_on_roll(),
          .dice = now().dice.value()};
}

const Action& GameRecord::play(Play play, bool accept_illegal) {
  const Action turn = begun_turn();
  const Board result = turn.position.after(play).board;
  for (const Play legal : turn.position.legal_plays(turn.dice)) {
    if (legal == play || turn.position.after(legal).board == result) {
      return finish_turn({.play = legal}, {}, false);
    }
  }
  return this->play(play_text(turn.position, play), accept_illegal);  // It is of another roll.
}

const Action& GameRecord::play(std::string_view text, bool accept_illegal) {
  const Action turn = begun_turn();
  const Verdict verdict = judge_text(turn.position, turn.dice, text);
  return finish_turn(verdict, verdict.error ? read_hops(text) : std::vector<Hop>(), accept_illegal);
}

const Action& GameRecord::play(std::span<const Hop> hops, bool accept_illegal, Numbering shown) {
  const Action turn = begun_turn();
  const Verdict verdict = judge(turn.position.rules, turn.position.board, turn.dice, hops, shown);
  if (verdict.rival) {
    throw ParseError("ambiguous_play", "the steps could mean two plays: give one for each die");
  }
  return finish_turn(verdict, hops, accept_illegal);
}

const Action& GameRecord::finish_turn(const Verdict& verdict, std::span<const Hop> hops,
                                      bool accept_illegal) {
  Action turn = begun_turn();
  if (!verdict.error) {
    set_play(turn, verdict.play);
  } else if (accept_illegal) {
    set_illegal_play(turn, hops, verdict.reason);
  }
  if (!turn.after) {
    throw IllegalMove(verdict.error.value());
  }
  const int mover = turn.player;
  GameState& next = advance(mover, std::move(turn));
  next.position.board = history_.back().after.value();
  next.player = 1 - mover;
  next.dice.reset();
  ++next.rolls;
  if (const int outcome = next.position.outcome(); outcome != 0) {
    end(next, Ending::kBearOff, mover, next.worth(-outcome));
  }
  return history_.back();
}

void GameRecord::double_cube() {
  if (const std::optional<InvalidArgument> error = now().why_no_double()) {
    throw InvalidArgument(*error);
  }
  const int player = now().player.value();
  const CubeOffer offer{.before = now().stakes_on_roll()};
  const Action entry{.kind = ActionKind::kDouble,
                     .player = player,
                     .on_roll = player,
                     .position = now().position,
                     .stakes = offer.before,
                     .value = offer.value()};
  advance(player, entry).offer = offer;
}

void GameRecord::turn_cube(ActionKind kind) {
  if (kind == ActionKind::kDouble) {
    double_cube();
    return;
  }
  if (!now().offer) {
    throw InvalidArgument("no_double", "there is no double to {action}",
                          {{"action", kActionNames[static_cast<int>(kind)]}});
  }
  const CubeOffer offer = *now().offer;
  const bool is_beaver = kind == ActionKind::kBeaver;
  if (is_beaver && !offer.may_be_beavered()) {
    require(offer.before.beavers, "no_beavers", "beavers are not allowed in this game");
    throw cube_limit_error(offer.before);
  }
  const int answerer = now().to_act().value();
  const int doubler = now().player.value();
  GameState& next = advance(answerer, Action{.kind = kind,
                                             .player = answerer,
                                             .on_roll = doubler,
                                             .position = now().position,
                                             .stakes = offer.before,
                                             .value = offer.value() * (is_beaver ? 2 : 1)});
  if (kind == ActionKind::kDrop) {
    end(next, Ending::kDrop, 1 - answerer, offer.value() / 2);
    return;
  }
  next.stakes.cube = offer.value();
  next.stakes.owner = doubler == 0 ? Owner::kTheirs : Owner::kMine;
  if (is_beaver) {
    ++next.offer.value().beavers;
  } else {
    next.offer.reset();
  }
}

void GameRecord::concede(int loser, int points) {
  within(points, 1, kMostPoints, "points");
  now().require_running();
  within(loser, 0, 1, "player");
  end(advance(loser), Ending::kResignation, 1 - loser, points);
}

void GameRecord::offer_resignation(Resignation resignation) {
  within(resignation.level, 1, largest_win(now().position.rules.variant), "points");
  within(resignation.player, 0, 1, "player");
  now().require_no_offer();
  if (now().is_final(resignation)) {
    concede(resignation.player, now().worth(resignation.level));
  } else {
    advance(resignation.player).resignation = resignation;
  }
}

void GameRecord::answer_resignation(bool accept) {
  if (!now().resignation) {
    throw InvalidArgument("no_resignation", "there is no resignation to {action}",
                          {{"action", accept ? "accept" : "reject"}});
  }
  // Neither answer leaves a trace of the offer, as in a record.
  const Resignation offered = *now().resignation;
  GameState& state = stages_.back().state;
  state.resignation.reset();
  if (accept) {
    end(state, Ending::kResignation, 1 - offered.player, state.worth(offered.level));
  } else if (has_begun()) {
    undo();
  }
}

void GameRecord::undo() {
  require(has_begun(), "nothing_to_undo", "there is nothing to undo");
  stages_.pop_back();
  history_.resize(stages_.back().entries);
}

void GameRecord::rewind(std::size_t entry) {
  while (history_.size() > entry) {
    undo();
  }
}

bool GameRecord::skip_turn() {
  const auto moves = [&](Dice dice) { return now().position.legal_plays(dice)[0] != Play::none(); };
  if (now().ending || now().offer || !now().player || now().dice ||
      std::ranges::any_of(kRolls, moves)) {
    return false;
  }
  GameState& next = advance(now().player);
  next.position = next.position.swapped();
  next.player = 1 - next.player.value();
  return true;
}

void GameRecord::break_off(std::optional<std::string_view> last) {
  std::optional<Action> turn;
  if (last) {
    turn = begun_turn();
    turn->illegal = judge_text(turn->position, turn->dice, *last).reason;
    turn->notation = hops_text(read_hops(*last));
  }
  GameState& next = advance({}, std::move(turn));
  next.dice.reset();
  next.offer.reset();
  next.ending = Ending::kBrokenOff;
}

void GameRecord::score_as(int winner, int points) {
  GameState& state = stages_.back().state;
  state.points = static_cast<int>(within(points, 1, kMostPoints, "points"));
  state.winner = within(winner, 0, 1, "winner");
}

}  // namespace nardy
