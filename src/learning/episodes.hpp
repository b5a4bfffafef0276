// Games that learning agents play a step at a time, many side by side.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rules/stepwise_turn.hpp"
#include "search/analysis.hpp"

namespace nardy {

/// An action is kPass, for a lost turn, or a step: the six dice of point 1, then of 2, and so on.
inline constexpr int kPass = 0;
inline constexpr int kActionCount = 1 + (kBar * kFaces);

constexpr int action_of(Step step) { return (kFaces * (step.from - 1)) + step.die; }
constexpr Step step_of(int action) {
  return {.from = 1 + ((action - 1) / kFaces), .die = 1 + ((action - 1) % kFaces)};
}

/// A board array, the observer's unplayed dice by face, and its head allowance.
inline constexpr int kObservationBytes = kBoardBytes + kFaces + 1;

/// Who starts a game, and with what.
enum class Opening : std::uint8_t {
  kReroll,    ///< The winner of the opening throw, with a fresh roll.
  kBothDice,  ///< The winner of the opening throw, with that throw.
  kNone,      ///< Player 0, with a fresh roll.
};

/// How games begin.
struct Setup {
  Board board;  ///< Of a game that is not over.
  Opening opening = Opening::kNone;
  std::optional<Dice> first_roll;  ///< In place of the one that chance would give.
};

/// One game after another between players 0 and 1. The dice are a pure function of the seed, the
/// number of the game and the turn.
struct Episode {
  std::uint64_t seed = 0;
  std::uint64_t games = 0;  ///< Begun since the seed was set.
  Setup setup;
  std::uint64_t turns = 0;
  int mover = 0;
  int points = 0;  ///< Player 0's, and 0 while the game runs.
  bool forfeited = false;
  Board board;                          ///< As the turn began or the game ended, the mover on roll.
  std::optional<StepwiseTurn> turn;     ///< While an agent is to act.
  std::array<std::uint8_t, 4> steps{};  ///< The actions that made `turn`, and then zeros.

  [[nodiscard]] bool over() const { return points != 0; }

  /// Fills kObservationBytes, and kActionCount flags of which at least one is set.
  void observe(int player, std::uint8_t* observation, std::int8_t* mask) const;
};

/// Episodes that advance together, so that an opponent judges all of their turns in one batch.
class Episodes {
 public:
  /// `opponent` takes player 1's turns. Without one, agents act for both players.
  Episodes(const Rules& rules, std::size_t count, std::optional<Player> opponent);

  [[nodiscard]] std::span<const Episode> all() const { return episodes_; }

  /// Decides every roll that has not been seen yet.
  void seed(std::size_t index, std::uint64_t seed);

  /// For the episode's later games.
  void set_up(std::size_t index, const Setup& setup) { episodes_.at(index).setup = setup; }

  /// Begins a game in each chosen episode.
  void reset(std::span<const bool> chosen, const Execution& execution);

  /// Takes up an episode that has no `turn`. With `dice`, that is made again from its `steps`.
  /// Throws InvalidArgument.
  void restore(std::size_t index, Episode episode, std::optional<Dice> dice);

  /// Takes one action in each episode, and plays on until an agent is to act or the game is over.
  ///
  /// An action outside the mask forfeits the most that a game can cost. An episode whose game was
  /// already over ignores its action and begins the next. If the opponent throws, every episode
  /// needs a reset.
  void step(std::span<const std::uint8_t> actions, const Execution& execution);

 private:
  /// Brings every game that is between turns to an agent's turn, or to its end.
  template <Game G>
  void play_on(const G& game, const Execution& execution);

  template <Game G>
  void play_opponent(const G& game, std::span<Episode* const> waiting, const Execution& execution);

  Rules rules_;
  std::optional<Player> opponent_;
  std::vector<Episode> episodes_;
};

}  // namespace nardy
