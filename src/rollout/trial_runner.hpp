// Plays trials to their end, side by side, so that an evaluator can see many boards a call.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "rollout/trial.hpp"
#include "rollout/trial_dice.hpp"
#include "rules/error.hpp"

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
  }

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

  void seat(Seat& place, const Player& player) {
    if (player.model) {
      place = std::make_unique<Ranker<G>>(game_, player.model, player.depth);
    }
  }

  Search<G>& judge() { return (own_judge_ ? own_judge_ : player_)->search(); }

  static void check_length(int turn) {
    if (turn > kLongestGame) {
      throw InvalidArgument(
          "a game does not end in 20,000 turns with these players: set truncate, or change them");
    }
  }

  Board random_move(const Board& board, const Draw& draw) {
    game_.generate(board, draw.dice, *plays_);
    return after<G>(board, (*plays_)[pick(draw.spare, plays_->size())]);
  }

  void play_at_random(Trial& trial) {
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
      } else if (player_ && !job_->opponent && !stakes.has_cube) {
        if (const auto exact = player_->search().chooser().evaluator().exact(board)) {
          trial->end(*exact, exact->equity());
        }
      }
    }
    assess(
        [&](const Trial& trial) { return job_->truncate > 0 && trial.turn == job_->truncate; },
        [](Trial& trial, const Assessment& worth) { trial.end(worth.chances, worth.cube.best()); });
    std::erase_if(running_, [](const Trial* trial) { return trial->over; });
  }

  void turn_cubes() {
    const auto undecided = [](const Trial& trial) {
      return !trial.cube_decided && trial.node.stakes.may_double();
    };
    assess(undecided, [](Trial& trial, const Assessment& worth) {
      Stakes& stakes = trial.node.stakes;
      if (worth.cube.doubles() && worth.cube.takes()) {
        stakes = stakes.doubled();
        stakes.cube *= stakes.beavers && worth.cube.double_take < 0 ? 2 : 1;
      } else if (worth.cube.doubles()) {
        trial.end(worth.chances, worth.cube.double_pass);
      }
    });
    std::erase_if(running_, [](const Trial* trial) { return trial->over; });
  }

  /// Has the judge assess the running trials that are `wanted`, and gives each to `use`.
  template <typename Wanted, typename Use>
  void assess(const Wanted& wanted, const Use& use) {
    select([&](const Trial& trial) { return !trial.over && wanted(trial); });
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

  template <typename Wanted>
  void select(const Wanted& wanted) {
    selected_.clear();
    std::ranges::copy_if(running_, std::back_inserter(selected_),
                         [&](const Trial* trial) { return wanted(*trial); });
  }

  void roll_and_move() {
    if (job_->remove_luck) {
      // Where the judge is the player, the play that it found for the roll is the one to make.
      const bool judge_plays = !own_judge_ && !job_->opponent && job_->player.depth == 0 &&
                               job_->breadth == Breadth::kNarrow;
      remove_luck(judge_plays);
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

  /// Luck is how much better the roll that came is than the average roll. Its mean is 0 whatever
  /// the judge thinks, so taking it away narrows the results without moving them.
  void remove_luck(bool make_play) {
    turns_.clear();
    for (const Trial* trial : running_) {
      for (const Dice dice : kRolls) {
        turns_.push_back({.node = &trial->node, .dice = dice});
      }
    }
    choices_.resize(turns_.size());
    Chooser<G>& chooser = judge().chooser();
    chooser.choose(turns_, Breadth::kNarrow, choices_);

    const Choice* choices = choices_.data();
    for (Trial* trial : running_) {
      const Stakes theirs = trial->node.stakes.swapped();
      const auto book = [&](Dice dice, double weight) {
        const Choice& choice = choices[dice.index()];
        trial->book(choice.chances.flipped(), -chooser.value(choice.board, choice.chances, theirs),
                    weight);
      };
      const bool no_doubles = job_->opening && trial->turn == 0;
      const double throws = no_doubles ? kThrows - kFaces : kThrows;
      for (const Dice dice : kRolls) {
        book(dice, no_doubles && dice.is_double() ? 0 : dice.weight() / throws);
      }
      const Dice rolled = dice_.draw(trial->number, trial->turn).dice;
      book(rolled, -1);
      if (make_play) {
        trial->hand_over(choices[rolled.index()].board);
      }
      choices += kRollCount;
    }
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
    mover->choose_plays(turns_, job_->breadth, choices_);
    for (std::size_t i = 0; i < trials.size(); ++i) {
      trials[i]->hand_over(choices_[i].board);
    }
  }

  G game_;
  const Job* job_;
  TrialDice dice_;
  CubeModel cube_{MatchTable::of(game_.rules().variant)};
  Seat player_;
  Seat opponent_;
  Seat own_judge_;

  std::unique_ptr<PlayList> plays_ = std::make_unique<PlayList>();
  std::vector<Trial*> running_;
  std::vector<Trial*> selected_;
  std::vector<Node> nodes_;
  std::vector<Assessment> assessments_;
  std::vector<Turn> turns_;
  std::vector<Choice> choices_;
};

}  // namespace nardy
