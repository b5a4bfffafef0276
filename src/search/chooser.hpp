// The best play of a roll at depth 0: the step that every search and rollout repeats.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "rules/any_game.hpp"
#include "search/cube_judge.hpp"

namespace nardy {

/// One thread's means of judging positions without looking ahead. It calls stop_if_asked() between
/// batches, and is not to be used again once that has thrown.
class Chooser {
 public:
  /// Gets a turn's index and its plays.
  using Visit = std::function<void(std::size_t, std::span<const ChosenPlay>)>;

  Chooser(const Rules& rules, const Model& model, std::size_t cache_slots);

  [[nodiscard]] const AnyGame& game() const { return game_; }
  [[nodiscard]] const CubeModel& cube() const { return cube_judge_.model(); }
  [[nodiscard]] CubeJudge& cube_judge() { return cube_judge_; }
  [[nodiscard]] Evaluator& evaluator() { return *evaluator_; }

  /// The turns whose plays are judged in one call of the evaluator.
  [[nodiscard]] std::size_t turns_at_once() const { return turns_at_once_; }

  /// Judges the plays of each turn that are worth a look.
  void judge_plays(std::span<const RolledNode> turns, Breadth breadth, const Visit& visit);

  /// The best play of each turn.
  void choose(std::span<const RolledNode> turns, Breadth breadth, std::span<ChosenPlay> choices);

  /// As choose(), but a play with no rival is judged only where a cube decision may follow.
  void choose_plays(std::span<const RolledNode> turns, Breadth breadth,
                    std::span<ChosenPlay> choices);

  /// The best of the narrow shortlist, in the order of kRolls.
  std::array<ChosenPlay, kRollCount> choose_for_each_roll(const Node& node);

 private:
  std::size_t judge_batch(std::span<const RolledNode> turns, Breadth breadth, bool judge_lone_play);
  void choose(std::span<const RolledNode> turns, Breadth breadth, bool judge_lone_play,
              std::span<ChosenPlay> choices);
  void value_quickly(std::span<const RolledNode> turns);
  void value_closely(std::span<const RolledNode> turns);
  [[nodiscard]] std::size_t best_of(std::size_t turn) const;

  AnyGame game_;
  CubeJudge cube_judge_;
  std::unique_ptr<Evaluator> evaluator_;
  std::size_t turns_at_once_;
  std::size_t plays_at_once_;

  std::unique_ptr<PlayList> legal_ = std::make_unique<PlayList>();
  std::vector<Play> plays_;
  std::vector<Query> queries_;
  std::vector<Chances> chances_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> places_;

  // The batch in hand.
  std::vector<std::size_t> starts_;  ///< Of each turn's plays, and then their end.
  std::vector<ChosenPlay> choices_;
  std::vector<double> values_;  ///< To the mover.
};

}  // namespace nardy
