#include "search/chooser.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "support/parallel.hpp"

namespace nardy {
namespace {

/// A batch fills the vectors of the feature kernels many times over, and takes a few milliseconds.
constexpr std::size_t kFewestTurns = 128;
constexpr std::size_t kPlaysPerTurn = 4;

}  // namespace

Chooser::Chooser(const Rules& rules, const Model& model, std::size_t cache_slots)
    : game_(rules),
      cube_judge_(rules, model),
      evaluator_(model.make(rules, cache_slots)),
      turns_at_once_(std::max(model.turns_at_once, kFewestTurns)),
      plays_at_once_(model.turns_at_once > 1 ? std::numeric_limits<std::size_t>::max()
                                             : kFewestTurns * kPlaysPerTurn) {}

void Chooser::judge_plays(std::span<const RolledNode> turns, Breadth breadth, const Visit& visit) {
  for (std::size_t first = 0; first < turns.size();) {
    const std::size_t count = judge_batch(turns.subspan(first), breadth, true);
    for (std::size_t i = 0; i < count; ++i) {
      visit(first++, std::span(choices_).subspan(starts_[i], starts_[i + 1] - starts_[i]));
    }
  }
}

void Chooser::choose(std::span<const RolledNode> turns, Breadth breadth,
                     std::span<ChosenPlay> choices) {
  choose(turns, breadth, true, choices);
}

void Chooser::choose_plays(std::span<const RolledNode> turns, Breadth breadth,
                           std::span<ChosenPlay> choices) {
  choose(turns, breadth, false, choices);
}

std::array<ChosenPlay, kRollCount> Chooser::choose_for_each_roll(const Node& node) {
  std::array<RolledNode, kRollCount> turns;
  for (const Dice dice : kRolls) {
    turns[dice.index()] = {.node = &node, .dice = dice};
  }
  std::array<ChosenPlay, kRollCount> choices;
  choose(turns, Breadth::kNarrow, choices);
  return choices;
}

/// Judges the plays of as many of the first turns as make a batch, and returns their number.
std::size_t Chooser::judge_batch(std::span<const RolledNode> turns, Breadth breadth,
                                 bool judge_lone_play) {
  stop_if_asked();
  plays_.clear();
  starts_.assign(1, 0);
  const RolledNode* previous = nullptr;
  for (const RolledNode& turn : turns.first(std::min(turns.size(), turns_at_once_))) {
    const Node& node = *turn.node;
    if (previous == nullptr || previous->node != &node || previous->dice != turn.dice) {
      game_.generate(node.board, turn.dice, *legal_);
    }
    previous = &turn;
    // Pruning ranks for money, and a match score can favour quite another play.
    const Breadth usual =
        node.stakes.is_match() && breadth == Breadth::kNarrow ? Breadth::kWide : breadth;
    evaluator_->shortlist(node.query(), *legal_, turn.only_for_luck ? Breadth::kNarrowest : usual,
                          plays_);
    starts_.push_back(plays_.size());
    if (plays_.size() >= plays_at_once_) {
      break;
    }
  }

  const std::size_t count = starts_.size() - 1;
  choices_.resize(std::max(choices_.size(), plays_.size()));
  queries_.clear();
  for (std::size_t turn = 0; turn < count; ++turn) {
    const Node& node = *turns[turn].node;
    const bool judged = judge_lone_play || turns[turn].only_for_luck || node.stakes.has_cube ||
                        starts_[turn + 1] - starts_[turn] > 1;
    for (std::size_t i = starts_[turn]; i < starts_[turn + 1]; ++i) {
      ChosenPlay& choice = choices_[i];
      choice.play = plays_[i];
      choice.judged = judged;
      choice.board = game_.after(node.board, plays_[i]);
      if (judged) {
        queries_.push_back({.board = &choice.board, .line = node.line});
      }
    }
  }
  chances_.resize(std::max(chances_.size(), queries_.size()));
  evaluator_->evaluate(queries_, std::span(chances_).first(queries_.size()));
  const Chances* chances = chances_.data();
  for (ChosenPlay& choice : std::span(choices_).first(plays_.size())) {
    choice.chances = choice.judged ? *chances++ : Chances{};
  }
  return count;
}

void Chooser::choose(std::span<const RolledNode> turns, Breadth breadth, bool judge_lone_play,
                     std::span<ChosenPlay> choices) {
  for (std::size_t first = 0; first < turns.size();) {
    const auto batch =
        turns.subspan(first, judge_batch(turns.subspan(first), breadth, judge_lone_play));
    value_quickly(batch);
    if (breadth == Breadth::kAll) {
      value_closely(batch);
    }
    for (std::size_t turn = 0; turn < batch.size(); ++turn) {
      choices[first++] = choices_[best_of(turn)];
    }
  }
}

void Chooser::value_quickly(std::span<const RolledNode> turns) {
  values_.resize(std::max(values_.size(), plays_.size()));
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    if (starts_[turn + 1] - starts_[turn] == 1) {
      continue;
    }
    const CubeInfo theirs = turns[turn].node->stakes.swapped();
    for (std::size_t i = starts_[turn]; i < starts_[turn + 1]; ++i) {
      values_[i] = -cube_judge_.quick_value(choices_[i].board, choices_[i].chances, theirs);
    }
  }
}

/// Brings in the cube network: first for each turn's favourite, and then only for the plays that
/// some efficiency could make as good.
void Chooser::value_closely(std::span<const RolledNode> turns) {
  const auto queue = [&](std::size_t turn, std::size_t place) {
    nodes_.push_back(turns[turn].node->after(choices_[place].board));
    places_.push_back(place);
  };
  const auto value_queued = [&] {
    const auto efficiencies = cube_judge_.efficiencies(nodes_);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const ChosenPlay& choice = choices_[places_[i]];
      values_[places_[i]] =
          -cube_judge_.decide(choice.board, choice.chances, nodes_[i].stakes, efficiencies[i])
               .best();
    }
    nodes_.clear();
  };
  const auto in_doubt = [&](std::size_t turn) {
    return starts_[turn + 1] - starts_[turn] > 1 && cube_judge_.estimates(turns[turn].node->stakes);
  };

  nodes_.clear();
  places_.clear();
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    if (in_doubt(turn)) {
      queue(turn, best_of(turn));
    }
  }
  value_queued();
  const std::vector<std::size_t> favourites = std::exchange(places_, {});
  auto favourite = favourites.begin();
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    if (!in_doubt(turn)) {
      continue;
    }
    const CubeInfo theirs = turns[turn].node->stakes.swapped();
    for (std::size_t i = starts_[turn]; i < starts_[turn + 1]; ++i) {
      if (i != *favourite) {
        values_[i] = -cube_judge_.least_value(choices_[i].board, choices_[i].chances, theirs);
        if (values_[i] >= values_[*favourite]) {
          queue(turn, i);
        }
      }
    }
    ++favourite;
  }
  value_queued();
}

std::size_t Chooser::best_of(std::size_t turn) const {
  const auto merit = [&](std::size_t i) {
    return preference(values_[i], choices_[i].board, choices_[i].play);
  };
  std::size_t best = starts_[turn];
  for (std::size_t i = best + 1; i < starts_[turn + 1]; ++i) {
    if (values_[i] == values_[best] ? merit(i) > merit(best) : values_[i] > values_[best]) {
      best = i;
    }
  }
  return best;
}

}  // namespace nardy
