#include "learning/episodes.hpp"

#include <algorithm>
#include <utility>

#include "search/outsider.hpp"
#include "support/error.hpp"
#include "support/random.hpp"

namespace nardy {
namespace {

/// What chance decides in the game's current turn: the dice by the low half, and by the high half
/// the random player's play. Number 0 is the opening throw.
std::uint64_t chance(const Episode& episode) {
  return random_at(random_at(scramble(episode.seed), episode.games), episode.turns);
}

int spare_choice(const Episode& episode, int count) {
  return pick(static_cast<std::uint32_t>(chance(episode) >> 32), count);
}

void begin(Episode& episode) {
  episode = {.seed = episode.seed,
             .games = episode.games + 1,
             .setup = episode.setup,
             .board = episode.setup.board,
             .turn = {}};
  episode.mover = episode.setup.opening == Opening::kNone ? 0 : spare_choice(episode, 2);
  episode.turns = 1;
}

Dice roll(const Episode& episode) {
  const bool first = episode.turns == 1;
  if (first && episode.setup.first_roll) {
    return *episode.setup.first_roll;
  }
  // The doubles are the last six throws.
  const int throws =
      first && episode.setup.opening == Opening::kBothDice ? kThrows - kFaces : kThrows;
  const int index = pick(static_cast<std::uint32_t>(chance(episode)), throws);
  return Dice::of(1 + (index % kFaces), 1 + ((index + 1 + (index / kFaces)) % kFaces));
}

/// Ends the game with these points for the mover.
void end(Episode& episode, int points) { episode.points = episode.mover == 0 ? points : -points; }

template <Game G>
void hand_over(Episode& episode, const Board& next) {
  episode.board = next;
  episode.turn.reset();
  episode.steps = {};
  episode.mover = 1 - episode.mover;
  ++episode.turns;
  end(episode, outcome<G>(next));
}

bool allows(const StepwiseTurn& turn, int action) {
  if (action == kPass) {
    return turn.complete();
  }
  const Step step = step_of(action);
  return action < kActionCount && contains(turn.sources(step.die), step.from);
}

template <Game G>
void act(Episode& episode, StepwiseTurn& turn, int action) {
  if (!allows(turn, action)) {
    // An illegal action costs the largest loss, or an agent could use one to escape a gammon.
    constexpr int kWorstLoss = G::kLargestWin;
    end(episode, -kWorstLoss);
    episode.forfeited = true;
    episode.board = turn.board();
    episode.turn.reset();
    return;
  }
  if (action != kPass) {
    turn.take<G>(step_of(action));
    *std::ranges::find(episode.steps, kPass) = static_cast<std::uint8_t>(action);
  }
  if (turn.complete()) {
    hand_over<G>(episode, turn.board().swapped());
  }
}

}  // namespace

void Episode::observe(int player, std::uint8_t* observation, std::int8_t* mask) const {
  const Board& now = turn ? turn->board() : board;
  (player == mover ? now : now.swapped()).to_array(observation);
  std::fill(observation + kBoardBytes, observation + kObservationBytes, 0);
  std::fill_n(mask, kActionCount, 0);
  if (!turn || player != mover) {
    mask[kPass] = 1;
    return;
  }
  std::ranges::copy(turn->unplayed(), observation + kBoardBytes);
  observation[kObservationBytes - 1] = static_cast<std::uint8_t>(turn->head_allowance());
  mask[kPass] = static_cast<std::int8_t>(turn->complete());
  for (const int die : {turn->dice().high, turn->dice().low}) {
    for (const Point source : Each(turn->sources(die))) {
      mask[action_of({.from = source, .die = die})] = 1;
    }
  }
}

Episodes::Episodes(const Rules& rules, std::size_t count, std::optional<Player> opponent)
    : rules_(rules), opponent_(std::move(opponent)), episodes_(count) {}

void Episodes::seed(std::size_t index, std::uint64_t seed) {
  Episode& episode = episodes_.at(index);
  episode.seed = seed;
  episode.games = 0;
}

void Episodes::reset(std::span<const bool> chosen, const Execution& execution) {
  if (chosen.size() != episodes_.size()) {
    throw InvalidArgument("wrong_shape", "a reset needs one flag for each episode");
  }
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (chosen[i]) {
      begin(episodes_[i]);
    }
  }
  with_game(rules_, [&](const auto& game) { play_on(game, execution); });
}

void Episodes::restore(std::size_t index, Episode episode, std::optional<Dice> dice) {
  if (dice) {
    with_game(rules_, [&]<Game G>(const G& game) {
      StepwiseTurn& turn = episode.turn.emplace(game, episode.board, *dice);
      for (const int action : episode.steps) {
        if (action != kPass && !allows(turn, action)) {
          throw InvalidArgument("bad_episode", "a stored turn holds an illegal step");
        }
        if (action != kPass) {
          turn.take<G>(step_of(action));
        }
      }
    });
  }
  episodes_.at(index) = episode;
}

void Episodes::step(std::span<const std::uint8_t> actions, const Execution& execution) {
  if (actions.size() != episodes_.size()) {
    throw InvalidArgument("wrong_shape", "a step needs one action for each episode");
  }
  with_game(rules_, [&]<Game G>(const G& game) {
    for (std::size_t i = 0; i < actions.size(); ++i) {
      Episode& episode = episodes_[i];
      if (episode.turn) {
        act<G>(episode, *episode.turn, actions[i]);
      } else {
        begin(episode);
      }
    }
    play_on(game, execution);
  });
}

template <Game G>
void Episodes::play_on(const G& game, const Execution& execution) {
  if (opponent_) {
    std::vector<Episode*> waiting;
    waiting.reserve(episodes_.size());
    for (Episode& episode : episodes_) {
      if (episode.mover == 1 && !episode.over()) {
        waiting.push_back(&episode);
      }
    }
    play_opponent(game, waiting, execution);
  }
  for (Episode& episode : episodes_) {
    if (!episode.turn && !episode.over()) {
      episode.turn.emplace(game, episode.board, roll(episode));
    }
  }
}

template <Game G>
void Episodes::play_opponent(const G& game, std::span<Episode* const> waiting,
                             const Execution& execution) {
  if (opponent_ && opponent_->outsider && !waiting.empty()) {
    std::vector<Question> questions(waiting.size());
    std::ranges::transform(waiting, questions.begin(), [](const Episode* episode) {
      return Question{.board = episode->board, .dice = roll(*episode)};
    });
    const std::vector<Board> boards = opponent_->outsider->plays(questions);
    for (std::size_t i = 0; i < waiting.size(); ++i) {
      hand_over<G>(*waiting[i], boards[i]);
    }
    return;
  }
  if (opponent_ && opponent_->model && !waiting.empty()) {
    choose_all(
        rules_, *opponent_, waiting.size(),
        [&](std::size_t i) {
          return std::pair(Node{.board = waiting[i]->board, .stakes = {}}, roll(*waiting[i]));
        },
        [&](std::size_t i, const ChosenPlay& choice) { hand_over<G>(*waiting[i], choice.board); },
        execution);
    return;
  }
  PlayList plays;
  for (Episode* episode : waiting) {
    game.generate(episode->board, roll(*episode), plays);
    hand_over<G>(*episode, after<G>(episode->board, plays[spare_choice(*episode, plays.size())]));
  }
}

}  // namespace nardy
