// The best play of a roll at depth 0: the step that every search and rollout repeats.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "eval/evaluator.hpp"
#include "search/cube_efficiency.hpp"
#include "search/cube_solver.hpp"

namespace nardy {

/// A position with what it is played for.
struct Node {
  Board board;
  CubeInfo stakes;
};

/// A roll to be played. The game must not be over.
struct Turn {
  const Node* node;
  Dice dice;
};

/// A play and where it leads. The board and the chances have the opponent on roll.
struct Choice {
  Play play;
  Chances chances;
  Board board;
};

/// Orders plays by value, and equal ones by how much they bear off, so that won games get finished.
inline auto preference(double value, const Board& result, Play play) {
  return std::tuple(value, result.theirs.off(), -result.theirs.pips, play.bits());
}

/// One thread's means of judging positions without looking ahead.
template <Game G>
class Chooser {
 public:
  Chooser(const G& game, const Model& model, std::size_t cache_slots)
      : game_(game),
        cube_(MatchTable::of(game.rules().variant, model.behaviour)),
        solves_cubes_(model.has_tables && model.behaviour != Behaviour::kFirst),
        cube_network_(model.behaviour == Behaviour::kFirst ? nullptr : model.cube_network),
        evaluator_(model.make(game.rules(), cache_slots)),
        turns_at_once_(model.turns_at_once) {}

  [[nodiscard]] const G& game() const { return game_; }
  [[nodiscard]] const CubeModel& cube() const { return cube_; }
  [[nodiscard]] Evaluator& evaluator() { return *evaluator_; }
  [[nodiscard]] std::size_t turns_at_once() const { return turns_at_once_; }

  /// The cube network's view of a board, if there is one and the cube can still be turned.
  std::optional<Efficiencies> efficiencies(const Board& board, const CubeInfo& stakes) {
    if (cube_network_ == nullptr || board.finished() || stakes.is_dead()) {
      return std::nullopt;
    }
    if (!estimator_) {
      estimator_ = std::make_unique<EfficiencyEstimator<G>>(game_, cube_network_(G::kVariant));
    }
    return estimator_->estimate(board);
  }

  /// The value of playing on from a board with these chances. Without `efficiencies`, the usual
  /// one counts.
  [[nodiscard]] double holding(const Board& board, const Chances& chances, const CubeInfo& stakes,
                               const std::optional<Efficiencies>& efficiencies) const {
    if (!stakes.has_cube) {
      return chances.equity();
    }
    if (board.finished()) {
      return cube_.payoff(stakes, outcome<G>(board));
    }
    return efficiencies
               ? cube_.holding(stakes, chances, *efficiencies)
               : cube_.holding(stakes, chances, usual_efficiency<G>(board, cube_.traits()));
  }

  /// The cube decision on a board with these chances.
  [[nodiscard]] CubeValues decide(const Board& board, const Chances& chances,
                                  const CubeInfo& stakes,
                                  const std::optional<Efficiencies>& efficiencies) const {
    const auto hold = [&](const CubeInfo& at) { return holding(board, chances, at, efficiencies); };
    return board.finished() ? CubeValues{.no_double = hold(stakes)} : cube_.decide(stakes, hold);
  }

  CubeValues decide(const Board& board, const Chances& chances, const CubeInfo& stakes) {
    return decide(board, chances, stakes, efficiencies(board, stakes));
  }

  /// The value before the cube decision.
  double value(const Board& board, const Chances& chances, const CubeInfo& stakes) {
    return stakes.has_cube ? decide(board, chances, stakes).best() : chances.equity();
  }

  /// The same without the cube network, for where only differences between like boards matter.
  [[nodiscard]] double quick_value(const Board& board, const Chances& chances,
                                   const CubeInfo& stakes) const {
    return stakes.has_cube ? decide(board, chances, stakes, std::nullopt).best() : chances.equity();
  }

  /// The exact cube decision of a solved ending. It can take a tenth of a second, so it is for
  /// positions that someone asks about, and not for those inside a search.
  std::optional<CubeValues> solve_cube(const Board& board, const CubeInfo& stakes) {
    if (!solves_cubes_ || !stakes.has_cube || board.finished() ||
        !Endings<G>::is_solved(game_, board)) {
      return std::nullopt;
    }
    return solver_.decide(board, stakes);
  }

  /// The plays worth a look for each turn, judged. `visit(turn index, plays, boards, chances)`.
  template <typename Visit>
  void judge_plays(std::span<const Turn> turns, Breadth breadth, Visit&& visit) {
    judge_plays(turns, breadth, true, std::forward<Visit>(visit));
  }

  /// The best play of each turn.
  void choose(std::span<const Turn> turns, Breadth breadth, std::span<Choice> choices) {
    choose(turns, breadth, true, choices);
  }

  /// As choose(), but leaves the chances unset: a play with no rival is not judged at all.
  void choose_plays(std::span<const Turn> turns, Breadth breadth, std::span<Choice> choices) {
    choose(turns, breadth, false, choices);
  }

 private:
  template <typename Visit>
  void judge_plays(std::span<const Turn> turns, Breadth breadth, bool judge_lone_play,
                   Visit&& visit) {
    for (std::size_t first = 0; first < turns.size(); first += turns_at_once_) {
      const auto batch = turns.subspan(first, std::min(turns_at_once_, turns.size() - first));
      gather(batch, breadth);
      if (judge_lone_play || plays_.size() > batch.size()) {
        evaluator_->evaluate(std::span(boards_).first(plays_.size()), chances_);
      }
      std::size_t begin = 0;
      for (std::size_t i = 0; i < batch.size(); begin = ends_[i++]) {
        const std::size_t count = ends_[i] - begin;
        visit(first + i, std::span<const Play>(&plays_[begin], count), &boards_[begin],
              &chances_[begin]);
      }
    }
  }

  void gather(std::span<const Turn> turns, Breadth breadth) {
    plays_.clear();
    ends_.clear();
    for (const auto& [node, dice] : turns) {
      // Pruning ranks for money, and a match score can favour quite another play.
      const Breadth wanted =
          node->stakes.is_match() && breadth == Breadth::kNarrow ? Breadth::kWide : breadth;
      const std::size_t begin = plays_.size();
      game_.generate(node->board, dice, *legal_);
      evaluator_->shortlist(node->board, *legal_, wanted, plays_);
      if (boards_.size() < plays_.size()) {
        boards_.resize(2 * plays_.size());
        chances_.resize(boards_.size());
      }
      for (std::size_t i = begin; i < plays_.size(); ++i) {
        boards_[i] = after<G>(node->board, plays_[i]);
      }
      ends_.push_back(plays_.size());
    }
  }

  void choose(std::span<const Turn> turns, Breadth breadth, bool judge_lone_play,
              std::span<Choice> choices) {
    const auto keep_best = [&](std::size_t turn, std::span<const Play> plays, const Board* boards,
                               const Chances* chances) {
      std::size_t best = 0;
      if (plays.size() > 1) {
        const CubeInfo theirs = turns[turn].node->stakes.swapped();
        const auto merit = [&](std::size_t i) {
          const double left = breadth == Breadth::kAll ? value(boards[i], chances[i], theirs)
                                                       : quick_value(boards[i], chances[i], theirs);
          return preference(-left, boards[i], plays[i]);
        };
        auto best_merit = merit(0);
        for (std::size_t i = 1; i < plays.size(); ++i) {
          if (const auto next = merit(i); next > best_merit) {
            best_merit = next;
            best = i;
          }
        }
      }
      choices[turn] = {.play = plays[best], .chances = chances[best], .board = boards[best]};
    };
    judge_plays(turns, breadth, judge_lone_play, keep_best);
  }

  G game_;
  CubeModel cube_;
  CubeSolver<G> solver_{game_, cube_};
  bool solves_cubes_;
  decltype(Model::cube_network) cube_network_;
  std::unique_ptr<EfficiencyEstimator<G>> estimator_;  ///< Made when a cube first needs it.
  std::unique_ptr<Evaluator> evaluator_;
  std::size_t turns_at_once_;

  std::unique_ptr<PlayList> legal_ = std::make_unique<PlayList>();
  std::vector<Play> plays_;
  std::vector<Board> boards_;
  std::vector<Chances> chances_;
  std::vector<std::size_t> ends_;
};

}  // namespace nardy
