#include "play/game_replay.hpp"

#include <algorithm>

#include "notation/plays.hpp"
#include "notation/text.hpp"

namespace nardy {
namespace {

constexpr std::size_t kLongestMove = 1000;

/// A stored turn, cube action or last roll.
struct Entry {
  std::size_t turn;   ///< The number of turns before it.
  std::size_t index;  ///< In its own list.
  ActionKind kind;
  int player;
  Faces dice{};
  const std::string* move = nullptr;  ///< None for a roll that was never played.
  bool stood = false;                 ///< The record says that the play was illegal, and stood.
};

class GameReplay {
 public:
  GameReplay(GameRecord& game, const StoredFields& stored, int number, Remarks& remarks)
      : game_(game), stored_(stored), name_("game " + std::to_string(number)), remarks_(remarks) {}

  void play_entries() {
    const std::vector<Entry> entries = read_entries();
    const std::optional<int> starter = stored_.seat_if_any("player");
    if (entries.empty() && starter) {
      game_.start_with(*starter);
    }
    for (const Entry& entry : entries) {
      point_at(entry);
      if (game_.now().ending) {
        remarks_.fault(name_ + " is over, but its record goes on");
        break;
      }
      if (!follow(entry)) {
        break;
      }
    }
    remarks_.place = name_;
    if (game_.now().ending) {
      return;
    }
    const std::string ending = stored_.has("ending") ? stored_["ending"].string("ending") : "";
    if (ending == "broken_off") {
      remarks_.fault("the record of " + name_ + " breaks off");
      game_.break_off();
    } else if ((ending == "bear_off" || ending == "drop") && remarks_.faults == Faults::kRefuse) {
      remarks_.fault("its plays do not lead to the ending " + ending);
    } else if (ending.empty() && stored_.has("resignation")) {
      const StoredFields offer(stored_["resignation"], "resignation");
      game_.offer_resignation(
          {.player = offer.seat("player"), .level = offer.number("points", 1, 3)});
    }
  }

  void settle(std::optional<MatchScore> next_score) {
    const std::optional<int> winner = stored_.seat_if_any("winner");
    if (!winner) {
      return;
    }
    const int points = stored_.has("points") ? stored_.number("points", 0, kMostPoints) : 0;
    if (points < 1) {
      throw ParseError("no_points", "a game that is won is worth at least one point");
    }
    const GameState& now = game_.now();
    if (!now.ending) {
      game_.concede(1 - *winner, points);
    } else if (!now.winner) {
      game_.score_as(*winner, points);
    } else if (now.winner != winner) {
      remarks_.fault(name_ + " is won on the board by the other player than its result says");
    } else if (now.points != points) {
      const bool was_scored =
          next_score && (*next_score)[*winner] == now.stakes.score[*winner] + points;
      remarks_.fault(filled(was_scored
                                ? "{game} is worth {worth} on the board, but was scored as {points}"
                                : "{game} is worth {worth} on the board, not {points}",
                            {{"game", name_}, {"worth", now.points}, {"points", points}}));
      if (was_scored) {
        game_.score_as(*winner, points);
      }
    }
  }

 private:
  void point_at(const Entry& entry) {
    remarks_.place = name_ + (entry.kind == ActionKind::kTurn ? ", turn " : ", cube action ") +
                     std::to_string(entry.index + 1);
  }

  /// In the order of play.
  std::vector<Entry> read_entries() {
    const auto turns = stored_.list("turns", kMostActions);
    const auto cube_actions = stored_.list("cube_actions", kMostActions);
    std::vector<Entry> entries;
    for (std::size_t index = 0; index < cube_actions.size(); ++index) {
      point_at({.turn = 0, .index = index, .kind = ActionKind::kDouble, .player = 0});
      const StoredFields action(cube_actions[index], "it");
      const std::size_t word =
          action["action"].choice(std::span(kActionNames).subspan(1), "action");
      entries.push_back(
          {.turn = static_cast<std::size_t>(action.number("turn", 0, std::ssize(turns))),
           .index = index,
           .kind = static_cast<ActionKind>(1 + word),
           .player = action.seat("player")});
    }
    for (std::size_t index = 0; index < turns.size(); ++index) {
      point_at({.turn = index, .index = index, .kind = ActionKind::kTurn, .player = 0});
      const StoredFields turn(turns[index], "it");
      entries.push_back(roll_of(turn, index));
      if (!turn["move"].is_string() || length_of(turn["move"].string()) > kLongestMove) {
        refuse_stored("move", "a string of at most 1,000 characters");
      }
      entries.back().move = &turn["move"].string();
      entries.back().stood = turns[index]["illegal"].is_string();
    }
    remarks_.place = name_;
    if (stored_.has("dice")) {
      entries.push_back(roll_of(stored_, turns.size()));
    }
    std::ranges::stable_sort(entries, {}, &Entry::turn);
    return entries;
  }

  static Entry roll_of(const StoredFields& fields, std::size_t index) {
    return {.turn = index,
            .index = index,
            .kind = ActionKind::kTurn,
            .player = fields.seat("player"),
            .dice = fields.pair("dice", 1, kFaces)};
  }

  /// False if the game has broken off.
  bool follow(const Entry& entry) {
    std::optional<std::string> cause;
    std::optional<std::string_view> last_play;
    try {
      act(entry);
    } catch (const IllegalMove& error) {
      last_play = *entry.move;
      cause =
          roll_text(hops_text(read_hops(*entry.move))) + " cannot be played (" + error.what() + ")";
    } catch (const Error& error) {
      cause = error.what();
    }
    if (cause) {
      const bool goes_on = remarks_.faults == Faults::kWarn;
      remarks_.fault(*cause + (goes_on ? "; " + name_ + " breaks off here" : ""));
      game_.break_off(last_play);
      return false;
    }
    if (entry.move != nullptr && !game_.history().back().is_legal()) {
      const Action& turn = game_.history().back();
      const std::string remark =
          roll_text(turn.notation, turn.dice) + " is illegal (" + name_of(turn.illegal) + ")";
      if (entry.stood || remarks_.faults == Faults::kWarn) {
        remarks_.note(remark + " and stands as played");
      } else {
        remarks_.fault(remark);
      }
    }
    return true;
  }

  void act(const Entry& entry) {
    const bool is_turn = entry.kind == ActionKind::kTurn;
    const auto [high, low] = Dice::of(entry.dice[0], entry.dice[1]);
    if (!game_.now().player && is_turn && game_.now().opens_with_both_dice()) {
      game_.start(entry.player == 0 ? Faces{high, low} : Faces{low, high});
    } else {
      give_turn(entry.player);
      if (!is_turn) {
        game_.turn_cube(entry.kind);
        return;
      }
      game_.roll(entry.dice);
    }
    if (entry.move != nullptr) {
      game_.play(*entry.move, true);
    }
  }

  void give_turn(int player) {
    if (!game_.now().player) {
      game_.start_with(player);
    } else if (game_.now().to_act() != player && !game_.skip_turn()) {
      throw ParseError("missing_turn", "a turn of player {player} is missing before this one",
                       {{"player", 1 - player}});
    }
  }

  [[nodiscard]] std::string roll_text(const std::string& play,
                                      std::optional<Dice> dice = {}) const {
    const auto [high, low] = dice ? dice.value() : game_.now().dice.value();
    return std::to_string((10 * high) + low) + ": " + play;
  }

  GameRecord& game_;
  const StoredFields& stored_;
  std::string name_;
  Remarks& remarks_;
};

}  // namespace

void Remarks::fault(const std::string& remark) {
  if (faults == Faults::kRefuse) {
    throw ParseError("impossible_record", "{fault}", {{"fault", remark}});
  }
  note(remark);
}

void replay_game(GameRecord& game, const StoredFields& stored, int number,
                 std::optional<MatchScore> next_score, Remarks& remarks) {
  GameReplay replay(game, stored, number, remarks);
  replay.play_entries();
  replay.settle(next_score);
}

void replay_game(GameRecord& game, const Json& record) {
  const StoredFields stored(record, "the game");
  Remarks remarks{.faults = Faults::kWarn};
  if (stored.has("number")) {
    game.number = stored.number("number", 0, kMostPoints);
  }
  replay_game(game, stored, game.number.value_or(1), std::nullopt, remarks);
  if (stored.has("winner")) {
    game.score_as(stored.seat("winner"), stored.number("points", 1, kMostPoints));
  }
}

}  // namespace nardy
