#include "rollout/trial_runner.hpp"

#include <algorithm>

#include "eval/endings/endings.hpp"
#include "rollout/duel.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

/// Games last about a hundred turns, and the longest random ones a few thousand.
constexpr int kLongestGame = 20'000;

/// The one-sided table ends no trial before this turn. Its small errors then differ from trial to
/// trial, and do not hide behind a small standard error.
constexpr int kEarliestTableEnd = 6;

/// The cube of a bear-off that a trial comes to is solved up to this many checkers a side.
constexpr int kQuicklySolved = 4;

std::unique_ptr<Ranker> ranker_for(const Rules& rules, const Player& player) {
  return player.model ? std::make_unique<Ranker>(rules, player) : nullptr;
}

bool has_outsider(const Job& job) {
  return job.opponent && (job.player.outsider || job.opponent->outsider);
}

[[noreturn]] void refuse_endless_game() {
  throw InvalidArgument(
      "endless_game",
      "a game does not end in 20,000 turns with these players: set truncate, or change them");
}

void check_length(int turn) {
  if (turn > kLongestGame) {
    refuse_endless_game();
  }
}

/// Flattened, or its speed would depend on how much else its unit gives the compiler to inline.
template <Game G>
[[gnu::flatten, gnu::noinline]] void play_at_random(const G& game, const TrialDice& dice,
                                                    PlayList& plays, Trial& trial) {
  Board board = trial.node.board;
  int turn = 0;
  for (; !board.theirs.finished(); ++turn) {
    check_length(turn);
    const Draw draw = dice.draw(trial.number, turn);
    game.generate(board, draw.dice, plays);
    board = after<G>(board, plays[pick(draw.spare, plays.size())]);
  }
  trial.opponent_on_roll ^= turn % 2 != 0;
  trial.end(Chances::certain(outcome<G>(board)), outcome<G>(board));
}

}  // namespace

TrialRunner::TrialRunner(const Job& job)
    : game_(job.rules),
      job_(&job),
      dice_(job.seed, job.bars_doubles(0)),
      cube_(MatchTable::of(job.rules.variant, job.behaviour())),
      player_(ranker_for(job.rules, job.player)),
      opponent_(job.opponent ? ranker_for(job.rules, *job.opponent) : nullptr),
      own_judge_(job.judge ? ranker_for(job.rules, {.model = *job.judge}) : nullptr),
      luck_judge_(job.luck_judge ? ranker_for(job.rules, *job.luck_judge) : nullptr) {
  if (job.luck != Luck::kKept) {
    luck_.emplace(job, dice_, (luck_judge_ ? luck_judge_->search() : judge()).chooser());
  }
  if (job.luck == Luck::kEstimated && job.truncate == 0 && job.trusts_tables()) {
    roulette_.emplace(dice_, judge().chooser());
  }
}

std::size_t TrialRunner::abreast(const Job& job) {
  if (has_outsider(job)) {
    const auto most = [](const Player& player) {
      return player.outsider ? player.outsider->games_at_once() : SIZE_MAX;
    };
    return std::min(most(job.player), most(job.opponent.value()));
  }
  const std::size_t wanted = std::max(job.player.model.turns_at_once,
                                      job.opponent ? job.opponent->model.turns_at_once : 1);
  // A search, or the play of all 21 rolls, makes full batches from a single trial.
  const bool has_few_boards = job.luck != Luck::kPlayedOut && job.player.depth == 0 &&
                              (!job.opponent || job.opponent->depth == 0);
  return std::max(wanted, has_few_boards ? kLines : 1);
}

void TrialRunner::play(std::span<Trial> trials) {
  const bool has_stakes = !trials.empty() && trials[0].node.stakes.has_cube;
  if (!player_ && !opponent_ && !own_judge_ && !has_outsider(*job_) && !has_stakes) {
    with_game(job_->rules, [&](const auto& game) {
      for (Trial& trial : trials) {
        play_at_random(game, dice_, *plays_, trial);
      }
    });
    return;
  }
  if (luck_) {
    luck_->forget_unused_starts();
  }
  const std::size_t most = abreast(*job_);
  for (std::size_t first = 0; first < trials.size(); first += most) {
    for (Trial& trial : trials.subspan(first, std::min(most, trials.size() - first))) {
      trial.node.line = static_cast<Line>(running_.size() % kLines);
      running_.push_back(&trial);
    }
    for (end_known_and_truncated(); !running_.empty(); end_known_and_truncated()) {
      stop_if_asked();
      turn_cubes();
      if (roulette_) {
        roulette_->spin(running_);
        drop_ended();
      }
      roll_and_move();
    }
  }
}

bool TrialRunner::judges_itself() const {
  return !own_judge_ && !job_->opponent && job_->player.depth == 0;
}

void TrialRunner::drop_ended() {
  std::erase_if(running_, [](const Trial* trial) { return trial->over; });
}

void TrialRunner::end_known_and_truncated() {
  selected_.clear();
  for (Trial* trial : running_) {
    const Node& node = trial->node;
    check_length(trial->turn);
    if (node.board.finished()) {
      end_game(*trial, game_.outcome(node.board));
    } else if (job_->trusts_tables() && !job_->bars_doubles(trial->turn)) {
      end_if_known(*trial);
    }
    if (!trial->over && job_->truncate > 0 && trial->turn == job_->truncate) {
      selected_.push_back(trial);
    }
  }
  const auto assessments = assess_selected();
  for (std::size_t i = 0; i < selected_.size(); ++i) {
    selected_[i]->end(assessments[i].chances, assessments[i].cube.best());
  }
  drop_ended();
}

void TrialRunner::end_if_known(Trial& trial) {
  const Board& board = trial.node.board;
  const CubeInfo& stakes = trial.node.stakes;
  Evaluator& evaluator = player_->search().chooser().evaluator();
  CubeJudge& cube_judge = player_->search().chooser().cube_judge();
  const bool is_first_look = trial.turn == (job_->bars_doubles(0) ? 1 : 0);
  if (!stakes.has_cube) {
    if (const auto exact = evaluator.exact(board)) {
      trial.end(*exact, exact->equity());
      return;
    }
  } else if (is_first_look || (most_checkers_left(job_->rules, board) <= kQuicklySolved &&
                               in_two_sided_table(board))) {
    if (const auto cube = cube_judge.solve(board, stakes)) {
      trial.end(evaluator.evaluate_one(trial.node.query()),
                trial.cube_decided ? cube->no_double : cube->best());
      return;
    }
  }
  if (both_home(board) && stakes.is_dead() && !trial.began_home &&
      trial.turn >= kEarliestTableEnd) {
    const Chances chances = evaluator.evaluate_one(trial.node.query());
    trial.end(chances, cube_judge.quick_value(board, chances, stakes));
  }
}

/// With these points for the side on roll, before the cube.
void TrialRunner::end_game(Trial& trial, int points) {
  if (!trial.begin_next_game(points)) {
    trial.end(Chances::certain(points), cube_.payoff(trial.node.stakes, points));
  }
}

/// Each side decides for itself. A beaver is always taken.
void TrialRunner::turn_cubes_of_duellist(bool is_opponent) {
  const auto ask = [&](bool opponent, bool doubled) {
    return cube_actions(opponent ? *job_->opponent : job_->player,
                        (opponent ? opponent_ : player_).get(), selected_, doubled);
  };
  selected_.clear();
  for (Trial* trial : running_) {
    if (trial->opponent_on_roll == is_opponent && !trial->cube_decided &&
        trial->node.stakes.may_double()) {
      selected_.push_back(trial);
    }
  }
  const std::vector<ActionKind> offers = ask(is_opponent, false);
  for (std::size_t i = 0; i < offers.size(); ++i) {
    selected_[i] = offers[i] == ActionKind::kDouble ? selected_[i] : nullptr;
  }
  std::erase(selected_, nullptr);
  const std::vector<ActionKind> answers = ask(!is_opponent, true);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    CubeInfo& stakes = selected_[i]->node.stakes;
    if (answers[i] == ActionKind::kDrop) {
      end_game(*selected_[i], 1);
    } else {
      stakes = stakes.doubled();
      stakes.cube *= answers[i] == ActionKind::kBeaver ? 2 : 1;
    }
  }
  drop_ended();
}

void TrialRunner::turn_cubes() {
  if (job_->opponent) {
    turn_cubes_of_duellist(false);
    turn_cubes_of_duellist(true);
    return;
  }
  selected_.clear();
  for (Trial* trial : running_) {
    if (!trial->cube_decided && trial->node.stakes.may_double()) {
      selected_.push_back(trial);
    }
  }
  const auto assessments = assess_selected();
  for (std::size_t i = 0; i < selected_.size(); ++i) {
    const auto& [chances, cube, disagreement] = assessments[i];
    CubeInfo& stakes = selected_[i]->node.stakes;
    if (cube.doubles() && cube.takes()) {
      const bool beavered = stakes.may_be_beavered() && cube.double_take < 0;
      stakes = stakes.doubled();
      stakes.cube *= beavered ? 2 : 1;
    } else if (cube.doubles()) {
      selected_[i]->end(chances, cube.double_pass);
    }
  }
  drop_ended();
}

/// The judge's view of each of `selected_`.
std::span<const Assessment> TrialRunner::assess_selected() {
  if (selected_.empty()) {
    return {};
  }
  nodes_.resize(selected_.size());
  assessments_.resize(selected_.size());
  std::ranges::transform(selected_, nodes_.begin(), &Trial::node);
  const auto is_known = [](const Trial* trial) { return trial->known.has_value(); };
  if (job_->player.depth > 0 || !std::ranges::all_of(selected_, is_known)) {
    judge().assess(nodes_, job_->player.depth, assessments_);
    return assessments_;
  }
  CubeJudge& cube_judge = judge().chooser().cube_judge();
  const auto efficiencies = cube_judge.efficiencies(nodes_);
  for (std::size_t i = 0; i < selected_.size(); ++i) {
    const Chances chances = selected_[i]->known.value_or(Chances{});
    assessments_[i] = {
        .chances = chances,
        .cube = cube_judge.decide(nodes_[i].board, chances, nodes_[i].stakes, efficiencies[i])};
  }
  return assessments_;
}

void TrialRunner::roll_and_move() {
  if (luck_ && job_->luck == Luck::kEstimated) {
    luck_->estimate(running_);
    return;
  }
  if (job_->luck == Luck::kSearched) {
    for (Trial* trial : running_) {
      remove_searched_luck(*job_, luck_judge_->search(), *trial,
                           dice_.draw(trial->number, trial->turn).dice);
    }
  } else if (luck_) {
    // Where the judge looks at the plays as the player would, its choice is the one to make.
    const bool judge_plays = judges_itself() && !luck_judge_ && job_->breadth == Breadth::kNarrow;
    luck_->play_out(running_, judge_plays);
    if (judge_plays) {
      return;
    }
  }
  if (!job_->opponent) {
    move(job_->player, player_.get(), running_);
    return;
  }
  const auto waiting =
      std::partition(running_.begin(), running_.end(), std::mem_fn(&Trial::opponent_on_roll));
  move(*job_->opponent, opponent_.get(), {running_.begin(), waiting});
  move(job_->player, player_.get(), {waiting, running_.end()});
}

void TrialRunner::move(const Player& player, Ranker* mover, std::span<Trial* const> trials) {
  if (player.outsider && !trials.empty()) {
    std::vector<Question> questions;
    for (const Trial* trial : trials) {
      questions.push_back(trial->question());
      questions.back().dice = dice_.draw(trial->number, trial->turn).dice;
    }
    const std::vector<Board> boards = player.outsider->plays(questions);
    for (std::size_t i = 0; i < trials.size(); ++i) {
      trials[i]->hand_over(boards[i]);
    }
    return;
  }
  if (mover == nullptr) {
    for (Trial* trial : trials) {
      const Board& board = trial->node.board;
      const Draw draw = dice_.draw(trial->number, trial->turn);
      game_.generate(board, draw.dice, *plays_);
      trial->hand_over(game_.after(board, (*plays_)[pick(draw.spare, plays_->size())]));
    }
    return;
  }
  turns_.resize(trials.size());
  choices_.resize(trials.size());
  std::ranges::transform(trials, turns_.begin(), [&](const Trial* trial) {
    return RolledNode{.node = &trial->node, .dice = dice_.draw(trial->number, trial->turn).dice};
  });
  if (judges_itself()) {
    mover->search().chooser().choose_plays(turns_, job_->breadth, choices_);
  } else {
    mover->choose_plays(turns_, job_->breadth, choices_);
  }
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const ChosenPlay& choice = choices_[i];
    const bool is_known = judges_itself() && choice.judged;
    trials[i]->hand_over(choice.board, is_known ? &choice.chances : nullptr);
  }
}

}  // namespace nardy
