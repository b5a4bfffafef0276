// What a review says of a match: each decision with its cost, and the figures that follow.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "play/game_state.hpp"
#include "rules/position.hpp"
#include "rules/stakes.hpp"
#include "support/json.hpp"

namespace nardy::review {

/// kDouble is whether to double, and kTake the answer to a double or a beaver.
enum class Kind : std::uint8_t { kPlay, kDouble, kTake };
enum class Grade : std::uint8_t { kError, kBlunder };
enum class Phase : std::uint8_t { kOpening, kMiddle, kBlock, kRace, kBearOff };

/// In the order of their enums.
inline constexpr std::array kKindNames{"play", "double", "take"};
inline constexpr std::array kGradeNames{"error", "blunder"};
inline constexpr std::array kPhaseNames{"opening", "middle", "block", "race", "bear_off"};

/// The names of the choices that are no plays.
inline constexpr const char* kNoDouble = "no double";
inline constexpr const char* kDouble = "double";
inline constexpr const char* kTake = "take";
inline constexpr const char* kDrop = "drop";
inline constexpr const char* kBeaver = "beaver";

/// One way to decide, valued for the player who decides.
struct Choice {
  std::string name;
  std::optional<Play> play{};  ///< If it is a legal one.
  double equity = 0;           ///< Cubeful, and normalised to the cube as it stood.
  double loss = 0;
  int depth = 0;
  double win = 0;
  double win_gammon = 0;
  double lose_gammon = 0;
  std::int64_t trials = 0;
};

struct Decision {
  int game = 0;
  int turn = 0;  ///< A cube decision comes before this turn.
  int player = 0;
  Kind kind = Kind::kPlay;
  int on_roll = 0;  ///< The seat whose view `position` and `stakes` give.
  Position position;
  Stakes stakes;
  std::optional<Dice> dice{};
  Choice played;
  std::vector<Choice> choices{};  ///< The best few, best first, with `played` if it is legal.
  bool counted = false;           ///< Whether it enters the error rate.
  std::optional<double> luck{};
  std::optional<std::string> illegal{};  ///< The rule that the play broke.
  double weight = 1;
  std::optional<double> uncertainty{};  ///< Of the loss. Release 0.1 kept none.
  bool in_doubt = false;                ///< It may deserve another grade.

  [[nodiscard]] double rated_loss() const { return weight * played.loss; }
  [[nodiscard]] std::optional<Grade> grade() const;
};

std::optional<Grade> grade_of(double rated_loss);
Phase phase_of(const Position& position, int turn);

/// How a review was made, as its files say it. One that took more effort sorts later.
std::string job_name(int depth, bool deep);

/// PR: 500 times the mean loss, if there was any decision.
std::optional<double> error_rate(double loss, std::int64_t decisions);

/// One player's, over any decisions.
struct Totals {
  std::int64_t plays = 0;  ///< Those that count, like `cube_decisions`.
  double play_loss = 0;
  std::int64_t cube_decisions = 0;
  double cube_loss = 0;
  std::int64_t errors = 0;
  std::int64_t blunders = 0;
  double luck = 0;

  void add(const Decision& decision);
  Totals& operator+=(const Totals& other);

  [[nodiscard]] std::optional<double> pr() const {
    return error_rate(play_loss + cube_loss, plays + cube_decisions);
  }
  [[nodiscard]] std::optional<double> play_pr() const { return error_rate(play_loss, plays); }
  [[nodiscard]] std::optional<double> cube_pr() const {
    return error_rate(cube_loss, cube_decisions);
  }
};

struct GameReview {
  std::array<int, 2> score{};  ///< Before the game.
  bool crawford = false;
  std::optional<int> winner{};
  int points = 0;
  std::optional<Ending> ending{};
  std::optional<int> number{};  ///< In the match's file.
  std::vector<Decision> decisions{};
};

/// The totals of the player in `seat`.
Totals totals_of(std::span<const GameReview> games, int seat);

/// That player's errors and blunders, worst first, up to `most` of them.
std::vector<const Decision*> mistakes_of(std::span<const GameReview> games, int seat,
                                         std::size_t most = SIZE_MAX);

/// A review of the first release lacks `opening`, `network` and `fingerprint`.
struct Review {
  std::array<std::string, 2> players;
  std::vector<GameReview> games{};
  std::array<int, 2> score{};
  std::optional<int> winner{};
  Json tags = Json::object();
  std::vector<std::string> warnings{};

  // The terms that it was judged under.
  Rules rules;
  int length = 0;
  std::optional<int> cube_limit{};
  bool jacoby = false;
  bool beavers = false;
  std::optional<OpeningRule> opening{};

  int depth = 0;
  bool deep = false;                         ///< Doubtful decisions were then rolled out.
  std::optional<std::string> network{};      ///< The digest of the one that searched.
  std::optional<std::string> fingerprint{};  ///< The same for two exports of one record.

  [[nodiscard]] int game_number(std::size_t index) const {
    return games[index].number.value_or(static_cast<int>(index) + 1);
  }
};

}  // namespace nardy::review
