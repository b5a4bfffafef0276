// One game in progress, and the books that are kept on it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "rollout/comparison.hpp"
#include "search/outsider.hpp"
#include "support/random.hpp"

namespace nardy {

struct SharedTurn;

class Trial {
 public:
  Trial(const Comparison& comparison, const Candidate& start, std::uint64_t trial,
        const CubeModel& cube)
      : node{
            .board = start.board,
            .stakes = start.opponent_on_roll ? comparison.stakes().swapped() : comparison.stakes()},
        number(trial + comparison.dice_offset()),
        opponent_on_roll(start.opponent_on_roll),
        cube_decided(start.cube != FirstCube::kOpen),
        began_home(start.board.mine.all_home() && start.board.theirs.all_home()),
        scale_(comparison.plays_matches() ? EquityScale{} : cube.scale(comparison.stakes())),
        start_(&start),
        match_length_(comparison.plays_matches() ? comparison.stakes().my_away : 0) {
    if (start.cube == FirstCube::kDoubled) {
      node.stakes = node.stakes.doubled();
    }
  }

  void hand_over(const Board& next, const Chances* judged = nullptr) {
    node = node.after(next);
    known.reset();
    if (judged != nullptr) {
      known.emplace(*judged);
    }
    opponent_on_roll = !opponent_on_roll;
    cube_decided = false;
    ++turn;
  }

  /// Books a share of these chances and this value, which are for the side on roll. Whatever is
  /// booked besides the ending must have a mean of 0.
  void book(const Chances& chances, double value, double share) {
    share *= weight;
    const auto mine = (opponent_on_roll ? chances.flipped() : chances).to_array();
    for (std::size_t i = 0; i < mine.size(); ++i) {
      chances_[i] += share * mine[i];
    }
    value_ += share * (opponent_on_roll ? -value : value);
  }

  /// Books a change to the chances and the value of the side on roll.
  void book_change(const RollChange& change, double value) {
    book({.win = change.win, .win_gammon = change.win_gammon, .lose_gammon = change.lose_gammon},
         value, 1);
    book({}, 0, -1);
  }

  void end(const Chances& chances, double value) {
    book(chances, value, 1);
    over = true;
  }

  /// Scores a game's points for the side on roll, and begins the next game. False if there is none,
  /// since the match is over or the trial is of one game.
  bool begin_next_game(int points) {
    CubeInfo stakes{.has_cube = true,
                    .my_away = node.stakes.my_away,
                    .their_away = node.stakes.their_away,
                    .limit = node.stakes.limit};
    const bool was_at_match_point = std::min(stakes.my_away, stakes.their_away) == 1;
    int& away = points > 0 ? stakes.my_away : stakes.their_away;
    away -= std::abs(points) * node.stakes.cube;
    if (match_length_ == 0 || away <= 0) {
      return false;
    }
    stakes.crawford = away == 1 && !was_at_match_point;
    // Both matches of a pair get the same dice for each game, and opposite starters.
    number = random_at(number, 0) >> 1;
    const bool opponent_starts = start_->opponent_on_roll != ((number >> 40) % 2 == 1);
    node.stakes = opponent_starts == opponent_on_roll ? stakes : stakes.swapped();
    node.board = start_->board;
    opponent_on_roll = opponent_starts;
    known.reset();
    cube_decided = true;
    turn = 0;
    return true;
  }

  /// For a player from outside, in a duel.
  [[nodiscard]] Question question() const {
    const CubeInfo& now = node.stakes;
    const Stakes stakes{.cube = now.cube,
                        .owner = now.owner,
                        .match_length = match_length_,
                        .score = {match_length_ - now.my_away, match_length_ - now.their_away},
                        .crawford = now.crawford,
                        .jacoby = now.jacoby,
                        .beavers = now.beavers,
                        .cube_limit = now.limit > 0 ? std::optional(now.limit) : std::nullopt};
    return {.board = node.board, .stakes = now.has_cube ? std::optional(stakes) : std::nullopt};
  }

  [[nodiscard]] Score score() const { return Score::of(chances_, scale_.equity(value_)); }

  /// The value of one point of the equity that is being measured.
  [[nodiscard]] double unit() const { return scale_.unit; }

  Node node;
  std::optional<Chances> known;        ///< What the judge makes of the board, if that is at hand.
  const SharedTurn* shared = nullptr;  ///< Its next turn, if other trials have the same.
  std::uint64_t number;
  int turn = 0;
  int weight = 1;  ///< Of all that is booked from now on. See roulette.hpp.

  // These only decide where time is spent. Points are those of the equity that is being measured.
  double first_doubt = 0;
  double surprise = 0;              ///< A running mean of the luck network's errors, in points.
  std::optional<Chances> foreseen;  ///< What the luck network expected `known` to be.

  bool opponent_on_roll;
  bool cube_decided;
  bool began_home;
  bool over = false;

 private:
  EquityScale scale_;
  const Candidate* start_;
  int match_length_;  ///< 0 unless it plays a whole match.
  std::array<double, kChanceCount> chances_{};
  double value_ = 0;
};

}  // namespace nardy
