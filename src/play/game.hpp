// One game, from the opening throw to its result.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "play/action.hpp"
#include "play/dice_source.hpp"
#include "play/game_state.hpp"

namespace nardy {

/// Keeps to the rules and remembers its history. An action that the rules do not allow at that
/// moment throws InvalidArgument, or IllegalMove for a play, and changes nothing.
class GameRecord {
 public:
  GameRecord(const GameState& first, DiceSource dice);

  /// Of a game that is still to begin. Throws InvalidArgument if the position is a finished one.
  static GameState fresh(const Position& position, const Stakes& stakes, OpeningRule opening,
                         bool is_set_up);

  [[nodiscard]] const GameState& first() const { return stages_.front().state; }
  [[nodiscard]] const GameState& now() const { return stages_.back().state; }
  [[nodiscard]] std::span<const Action> history() const { return history_; }
  [[nodiscard]] const Action* last_turn() const;
  [[nodiscard]] const DiceSource& dice_source() const { return dice_; }

  /// Makes the opening throw, or takes the dice of players 0 and 1. Returns who starts.
  int start(std::optional<Faces> faces = {});
  void start_with(int player);

  /// Makes the opening throw first, if that is due.
  Dice roll(std::optional<Faces> faces = {});

  /// With `accept_illegal` a play against the rules stands, unless it leaves no valid board. Hops
  /// are in the mover's numbers, and an error names their points in those of `shown`.
  const Action& play(Play play, bool accept_illegal = false);
  const Action& play(std::string_view text, bool accept_illegal = false);
  const Action& play(std::span<const Hop> hops, bool accept_illegal, Numbering shown);

  /// A double, or an answer to one. After a beaver the cube stays with the side first doubled.
  void turn_cube(ActionKind kind);

  /// Ends the game at once, with `loser` losing these points.
  void concede(int loser, int points);

  /// Ends the game if the resignation is final, and otherwise waits for the opponent's answer.
  void offer_resignation(Resignation resignation);
  void answer_resignation(bool accept);

  /// Whether there is an action to take back, and whose it was. The opening throw is nobody's.
  [[nodiscard]] bool has_begun() const { return stages_.size() > 1; }
  [[nodiscard]] std::optional<int> last_actor() const { return stages_.back().actor; }
  void undo();

  /// Goes back to just before an entry of the history. The dice of a turn stay rolled.
  void rewind(std::size_t entry);

  // What the readers of records need.

  /// Passes the turn of a side that no roll would move. False if one would.
  bool skip_turn();

  /// Ends a game that cannot be followed, after a `last` play that leaves no valid board.
  void break_off(std::optional<std::string_view> last = {});

  /// Gives a game that has ended the result that its record states.
  void score_as(int winner, int points);

  std::optional<int> number;  ///< In its match, where that is not the next one.

 private:
  /// How the game stood after one action.
  struct Stage {
    GameState state;
    std::size_t entries;  ///< Of the history.
    std::optional<int> actor;
  };

  /// The new state, which begins as a copy of the last.
  GameState& advance(std::optional<int> actor, std::optional<Action> entry = {});

  [[nodiscard]] Action begun_turn() const;
  const Action& finish_turn(const Verdict& verdict, std::span<const Hop> hops, bool accept_illegal);
  void double_cube();

  DiceSource dice_;
  std::vector<Stage> stages_;
  std::vector<Action> history_;
};

}  // namespace nardy
