// Plays trials to their end, side by side, so that an evaluator can see many boards a call.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "rollout/luck_remover.hpp"
#include "rollout/roulette.hpp"
#include "search/ranking.hpp"

namespace nardy {

/// One thread's players, judge and scratch space. The job must outlive it.
class TrialRunner {
 public:
  explicit TrialRunner(const Job& job);
  TrialRunner(const TrialRunner&) = delete;
  TrialRunner& operator=(const TrialRunner&) = delete;
  ~TrialRunner() = default;

  [[nodiscard]] const CubeModel& cube() const { return cube_; }

  /// Calls stop_if_asked() at each turn.
  void play(std::span<Trial> trials);

  /// How many trials should advance together.
  static std::size_t abreast(const Job& job);

 private:
  Search& judge() { return (own_judge_ ? own_judge_ : player_)->search(); }
  [[nodiscard]] bool judges_itself() const;

  void drop_ended();
  void end_known_and_truncated();
  void end_if_known(Trial& trial);
  void end_game(Trial& trial, int points);
  void turn_cubes();
  void turn_cubes_of_duellist(bool is_opponent);
  std::span<const Assessment> assess_selected();
  void roll_and_move();
  void move(const Player& player, Ranker* mover, std::span<Trial* const> trials);

  AnyGame game_;
  const Job* job_;
  TrialDice dice_;
  CubeModel cube_;

  // Empty for the random player, and where the player is its own judge.
  std::unique_ptr<Ranker> player_;
  std::unique_ptr<Ranker> opponent_;
  std::unique_ptr<Ranker> own_judge_;
  std::unique_ptr<Ranker> luck_judge_;

  std::optional<LuckRemover> luck_;
  std::optional<Roulette> roulette_;

  std::unique_ptr<PlayList> plays_ = std::make_unique<PlayList>();
  std::vector<Trial*> running_;
  std::vector<Trial*> selected_;
  std::vector<Node> nodes_;
  std::vector<Assessment> assessments_;
  std::vector<RolledNode> turns_;
  std::vector<ChosenPlay> choices_;
};

}  // namespace nardy
