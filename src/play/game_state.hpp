// Where a game between players 0 and 1 stands, without its history.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "rules/opening.hpp"
#include "rules/position.hpp"
#include "rules/stakes.hpp"
#include "support/error.hpp"
#include "support/json.hpp"

namespace nardy {

/// A game is broken off where its record cannot be followed, and may then have no winner.
enum class Ending : std::uint8_t { kBearOff, kDrop, kResignation, kBrokenOff };

/// In the order of their enums.
inline constexpr std::array kEndingNames{"bear_off", "drop", "resignation", "broken_off"};

/// The rule of that name, or the game's usual one for null. Throws InvalidArgument.
OpeningRule opening_from_json(const Json& name, const Rules& rules);

/// A double, or the last beaver on it, that waits for its answer.
struct CubeOffer {
  int beavers = 0;
  Stakes before;  ///< As the side on roll saw them when it doubled.

  [[nodiscard]] int value() const { return before.cube << (1 + beavers); }
  [[nodiscard]] bool may_be_beavered() const {
    return before.beavers && 2 * value() <= before.top_cube();
  }
};

/// An offer to resign. Its level is 1 for a plain loss, 2 for a gammon and 3 for a backgammon.
struct Resignation {
  int player;
  int level;
};

struct GameState {
  Position position;  ///< With `player` on roll.
  Stakes stakes;      ///< As player 0 sees them.
  OpeningRule opening = OpeningRule::kReroll;
  bool is_set_up = false;  ///< It was taken up in the middle, so its first turn is like any other.

  int rolls = 0;                ///< Those that have been played.
  std::optional<int> player{};  ///< On roll, even after a double. None before the opening throw.
  std::optional<Dice> dice{};   ///< Still to be played.
  std::optional<CubeOffer> offer{};
  std::optional<Resignation> resignation{};

  std::optional<Ending> ending{};
  std::optional<int> winner{};
  int points = 0;  ///< Even beyond the length of the match.

  [[nodiscard]] Stakes stakes_of(int seat) const { return seat == 0 ? stakes : stakes.swapped(); }
  [[nodiscard]] Stakes stakes_on_roll() const { return stakes_of(player.value_or(0)); }

  /// Who must answer an offer, or else who is on roll. None once the game has ended.
  [[nodiscard]] std::optional<int> to_act() const;

  /// The next roll is the one that opens the game, and so cannot be a double.
  [[nodiscard]] bool opens_with_both_dice() const {
    return rolls == 0 && !is_set_up && opening == OpeningRule::kBothDice;
  }

  /// What forbids the side on roll to double, if anything does.
  [[nodiscard]] std::optional<InvalidArgument> why_no_double() const;
  [[nodiscard]] bool may_double() const { return !why_no_double(); }

  /// The points of a win at this level, with the cube as it stands.
  [[nodiscard]] int worth(int level) const;

  /// The highest level at which a player could still lose on the board.
  [[nodiscard]] int worst_level(int loser) const;

  /// Whether it gives up the most that can still be lost, so that there is nothing to reject.
  [[nodiscard]] bool is_final(Resignation offered) const;

  /// The level at which the game was scored, or 0 while it has no winner.
  [[nodiscard]] int margin() const;

  /// These throw InvalidArgument: if the game has ended, and also if an offer waits for its answer.
  void require_running() const;
  void require_no_offer() const;
};

/// "The cube stops at 8", or that there is none.
InvalidArgument cube_limit_error(const Stakes& stakes);

}  // namespace nardy
