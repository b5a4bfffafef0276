// Plays trials to their end, side by side, so that an evaluator can see many boards a call.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "rollout/luck_remover.hpp"
#include "support/error.hpp"

namespace nardy {

/// One thread's players, judge and scratch space.
template <Game G>
class TrialRunner {
 public:
  TrialRunner(const G& game, const Job& job)
      : game_(game), job_(&job), dice_(job.seed, job.opening) {
    seat(player_, job.player);
    if (job.opponent) {
      seat(opponent_, *job.opponent);
    }
    if (job.judge) {
      seat(own_judge_, {.model = *job.judge, .depth = 0});
    }
    if (job.luck != Luck::kKept) {
      luck_.emplace(job, dice_, judge().chooser());
    }
  }
  TrialRunner(const TrialRunner&) = delete;
  TrialRunner& operator=(const TrialRunner&) = delete;
  ~TrialRunner() = default;

  [[nodiscard]] const CubeModel& cube() const { return cube_; }

  void play(std::span<Trial> trials, Worker& worker) {
    if (!player_ && !opponent_ && !own_judge_) {
      std::ranges::for_each(trials, [&](Trial& trial) { play_at_random(trial); });
      return;
    }
    const std::size_t abreast = turns_at_once(*job_);
    for (std::size_t first = 0; first < trials.size(); first += abreast) {
      for (Trial& trial : trials.subspan(first, std::min(abreast, trials.size() - first))) {
        running_.push_back(&trial);
      }
      for (retire(); !running_.empty(); retire()) {
        worker.advance();
        turn_cubes();
        roll_and_move();
      }
    }
  }

  /// How many trials should advance together.
  static std::size_t turns_at_once(const Job& job) {
    return std::max(job.player.model.turns_at_once,
                    job.opponent ? job.opponent->model.turns_at_once : 1);
  }

 private:
  using Seat = std::unique_ptr<Ranker<G>>;  ///< Empty for the random player.

  /// Games last about a hundred turns, and the longest random ones a few thousand.
  static constexpr int kLongestGame = 20'000;

  /// The one-sided table ends no trial before this turn. Its small errors then differ from trial
  /// to trial, and do not hide behind a small standard error.
  static constexpr int kEarliestTableEnd = 6;

  /// The cube of a bear-off that a trial comes to is solved up to this many checkers a side.
  static constexpr int kQuicklySolved = 4;

  void seat(Seat& place, const Player& player) {
    if (player.model) {
      place = std::make_unique<Ranker<G>>(game_, player);
    }
  }

  Search<G>& judge() { return (own_judge_ ? own_judge_ : player_)->search(); }

  static void check_length(int turn) {
    if (turn > kLongestGame) {
      throw InvalidArgument(
          "endless_game",
          "a game does not end in 20,000 turns with these players: set truncate, or change them");
    }
  }

  Board random_move(const Board& board, const Draw& draw) {
    game_.generate(board, draw.dice, *plays_);
    return after<G>(board, (*plays_)[pick(draw.spare, plays_->size())]);
  }

  /// Flattened, or its speed would depend on how much else its unit gives the compiler to inline.
  [[gnu::flatten]] void play_at_random(Trial& trial) {
    Board board = trial.node.board;
    int turn = 0;
    for (; !board.theirs.finished(); ++turn) {
      check_length(turn);
      board = random_move(board, dice_.draw(trial.number, turn));
    }
    trial.opponent_on_roll ^= turn % 2 != 0;
    trial.end(Chances::certain(outcome<G>(board)), outcome<G>(board));
  }

  /// Ends the trials whose result is known or whose turns are up.
  void retire() {
    for (Trial* trial : running_) {
      const auto& [board, stakes] = trial->node;
      check_length(trial->turn);
      if (trial->over) {
        continue;
      }
      if (board.finished()) {
        trial->end(Chances::certain(outcome<G>(board)), cube_.payoff(stakes, outcome<G>(board)));
      } else if (job_->trusts_tables()) {
        end_if_known(*trial);
      }
    }
    assess(
        [&](const Trial& trial) { return job_->truncate > 0 && trial.turn == job_->truncate; },
        [](Trial& trial, const Assessment& worth) { trial.end(worth.chances, worth.cube.best()); });
    std::erase_if(running_, [](const Trial* trial) { return trial->over; });
  }

  void end_if_known(Trial& trial) {
    const Board& board = trial.node.board;
    const CubeInfo& stakes = trial.node.stakes;
    Chooser<G>& chooser = player_->search().chooser();
    const bool is_latest = job_->behaviour() != Behaviour::kFirst;
    const bool cube_is_dead = !stakes.has_cube || (is_latest && stakes.is_dead());
    const auto judged = [&] {
      Chances chances;
      chooser.evaluator().evaluate({&board, 1}, {&chances, 1});
      return chances;
    };
    if (!stakes.has_cube) {
      if (const auto exact = chooser.evaluator().exact(board)) {
        trial.end(*exact, exact->equity());
        return;
      }
    } else if (trial.turn == 0 || is_tiny_bear_off(board)) {
      if (const auto cube = chooser.solve_cube(board, stakes)) {
        trial.end(judged(), trial.cube_decided ? cube->no_double : cube->best());
        return;
      }
    }
    if (is_latest && cube_is_dead && !trial.began_home && trial.turn >= kEarliestTableEnd &&
        Endings<G>::both_home(board)) {
      const Chances chances = judged();
      trial.end(chances, chooser.quick_value(board, chances, stakes));
    }
  }

  [[nodiscard]] bool is_tiny_bear_off(const Board& board) const {
    const int fewest_off = std::min(board.mine.off(), board.theirs.off());
    return game_.rules().checkers - fewest_off <= kQuicklySolved && Endings<G>::in_table(board);
  }

  void turn_cubes() {
    const auto undecided = [](const Trial& trial) {
      return !trial.cube_decided && trial.node.stakes.may_double();
    };
    assess(undecided, [](Trial& trial, const Assessment& worth) {
      CubeInfo& stakes = trial.node.stakes;
      if (worth.cube.doubles() && worth.cube.takes()) {
        const bool beavered = stakes.may_be_beavered() && worth.cube.double_take < 0;
        stakes = stakes.doubled();
        stakes.cube *= beavered ? 2 : 1;
      } else if (worth.cube.doubles()) {
        trial.end(worth.chances, worth.cube.double_pass);
      }
    });
    std::erase_if(running_, [](const Trial* trial) { return trial->over; });
  }

  /// Has the judge assess the running trials that are `wanted`, and gives each to `use`.
  template <typename Wanted, typename Use>
  void assess(const Wanted& wanted, const Use& use) {
    selected_.clear();
    for (Trial* trial : running_) {
      if (trial->over || !wanted(*trial)) {
        continue;
      }
      const auto& [board, stakes] = trial->node;
      if (trial->known && job_->player.depth == 0) {
        use(*trial, {.chances = *trial->known,
                     .cube = judge().chooser().decide(board, *trial->known, stakes)});
      } else {
        selected_.push_back(trial);
      }
    }
    if (selected_.empty()) {
      return;
    }
    nodes_.resize(selected_.size());
    assessments_.resize(selected_.size());
    std::ranges::transform(selected_, nodes_.begin(), &Trial::node);
    judge().assess(nodes_, job_->player.depth, assessments_);
    for (std::size_t i = 0; i < selected_.size(); ++i) {
      use(*selected_[i], assessments_[i]);
    }
  }

  void roll_and_move() {
    if (luck_ && job_->luck == Luck::kEstimated) {
      luck_->estimate(running_);
    } else if (luck_) {
      // Where the judge looks at the plays as the player would, its choice is the one to make.
      const bool judge_plays = judges_itself() && job_->breadth == Breadth::kNarrow;
      luck_->play_out(running_, judge_plays);
      if (judge_plays) {
        return;
      }
    }
    if (!job_->opponent) {
      move(player_, running_);
      return;
    }
    const auto waiting =
        std::partition(running_.begin(), running_.end(), std::mem_fn(&Trial::opponent_on_roll));
    move(opponent_, {running_.begin(), waiting});
    move(player_, {waiting, running_.end()});
  }

  [[nodiscard]] bool judges_itself() const {
    return !own_judge_ && !job_->opponent && job_->player.depth == 0;
  }

  void move(Seat& mover, std::span<Trial* const> trials) {
    if (!mover) {
      for (Trial* trial : trials) {
        trial->hand_over(random_move(trial->node.board, dice_.draw(trial->number, trial->turn)));
      }
      return;
    }
    turns_.resize(trials.size());
    choices_.resize(trials.size());
    std::ranges::transform(trials, turns_.begin(), [&](const Trial* trial) {
      return Turn{.node = &trial->node, .dice = dice_.draw(trial->number, trial->turn).dice};
    });
    // With a cube the next turn needs the chances, so even a play without rivals is judged now.
    const bool keeps_chances = judges_itself() && std::ranges::any_of(turns_, [](Turn turn) {
                                 return turn.node->stakes.has_cube;
                               });
    if (keeps_chances) {
      mover->search().chooser().choose(turns_, job_->breadth, choices_);
    } else {
      mover->choose_plays(turns_, job_->breadth, choices_);
    }
    for (std::size_t i = 0; i < trials.size(); ++i) {
      trials[i]->hand_over(choices_[i].board,
                           keeps_chances ? std::optional(choices_[i].chances) : std::nullopt);
    }
  }

  G game_;
  const Job* job_;
  TrialDice dice_;
  CubeModel cube_{MatchTable::of(game_.rules().variant, job_->behaviour())};
  Seat player_;
  Seat opponent_;
  Seat own_judge_;
  std::optional<LuckRemover<G>> luck_;

  std::unique_ptr<PlayList> plays_ = std::make_unique<PlayList>();
  std::vector<Trial*> running_;
  std::vector<Trial*> selected_;
  std::vector<Node> nodes_;
  std::vector<Assessment> assessments_;
  std::vector<Turn> turns_;
  std::vector<Choice> choices_;
};

}  // namespace nardy
