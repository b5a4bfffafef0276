#include "play/stored_game.hpp"

#include <algorithm>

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

class StoredGameReader {
 public:
  StoredGameReader(GameRecord& game, const StoredFields& stored, int number, Remarks& remarks)
      : game_(game), stored_(stored), replay_(game, number, remarks), remarks_(remarks) {}

  void play_entries() {
    const std::vector<Entry> entries = read_entries();
    const std::optional<int> starter = stored_.seat_if_any("player");
    if (entries.empty() && starter) {
      game_.start_with(*starter);
    }
    follow(entries);
    remarks_.place = replay_.name();
    if (game_.now().ending) {
      return;
    }
    const std::string ending = stored_.has("ending") ? stored_["ending"].string("ending") : "";
    if (ending == "broken_off") {
      replay_.end_as_broken_off();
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
      remarks_.fault(replay_.name() +
                     " is won on the board by the other player than its result says");
    } else if (now.points != points) {
      const bool was_scored =
          next_score && (*next_score)[*winner] == now.stakes.score[*winner] + points;
      remarks_.fault(replay_.name() + " " + replay_.dispute_points(points, was_scored));
    }
  }

 private:
  void point_at(const Entry& entry) {
    remarks_.place = replay_.name() +
                     (entry.kind == ActionKind::kTurn ? ", turn " : ", cube action ") +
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
    remarks_.place = replay_.name();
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

  void follow(std::span<const Entry> entries) {
    try {
      for (const Entry& entry : entries) {
        point_at(entry);
        if (game_.now().ending) {
          replay_.note_surplus();
          return;
        }
        act(entry);
      }
    } catch (const Break& lost) {
      replay_.break_off(lost);
    }
  }

  void act(const Entry& entry) {
    if (entry.kind != ActionKind::kTurn) {
      replay_.give_turn(entry.player);
      replay_.turn_cube(entry.kind);
      return;
    }
    if (!game_.now().player && game_.now().opens_with_both_dice()) {
      const auto [high, low] = Dice::of(entry.dice[0], entry.dice[1]);
      replay_.roll(entry.player == 0 ? Faces{high, low} : Faces{low, high});  // The opening throw.
    } else {
      replay_.give_turn(entry.player);
      replay_.roll(entry.dice);
    }
    if (entry.move != nullptr) {
      replay_.play(*entry.move, entry.stood);
    }
  }

  GameRecord& game_;
  const StoredFields& stored_;
  GameReplay replay_;
  Remarks& remarks_;
};

}  // namespace

void replay_game(GameRecord& game, const StoredFields& stored, int number,
                 std::optional<MatchScore> next_score, Remarks& remarks) {
  StoredGameReader reader(game, stored, number, remarks);
  reader.play_entries();
  reader.settle(next_score);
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
