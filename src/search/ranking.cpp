#include "search/ranking.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace nardy {
namespace {

/// Passes at most this many plays on, within this much equity of the best.
struct MoveFilter {
  std::size_t plays;
  double margin;
};

/// The filter on the way to each depth from 1 up.
using MoveFilters = std::array<MoveFilter, kMaxDepth>;

/// A deeper search keeps more plays at first: they cost little beside it, and it is used where the
/// network alone misjudges most.
constexpr MoveFilters move_filters(Filter filter, int depth, Methods methods) {
  // NOLINTBEGIN(modernize-use-designated-initializers)
  constexpr MoveFilter kEvery{std::numeric_limits<std::size_t>::max(),
                              std::numeric_limits<double>::infinity()};
  constexpr MoveFilters kNarrow{{{10, 0.14}, {5, 0.07}, {3, 0.04}}};
  constexpr MoveFilters kMedium{{{14, 0.22}, {6, 0.09}, {3, 0.04}}};
  constexpr MoveFilters kWide{{{40, 0.5}, {10, 0.2}, {5, 0.08}}};
  constexpr MoveFilters kWidest{{kEvery, {20, 0.4}, {8, 0.16}}};
  constexpr MoveFilters kRollout{{{4, 0.04}, {3, 0.025}, {2, 0.02}}};
  // NOLINTEND(modernize-use-designated-initializers)
  if (!methods.adapts_filters) {
    return kNarrow;
  }
  switch (filter) {
    case Filter::kNormal: return std::array{kNarrow, kNarrow, kMedium, kWide}[depth];
    case Filter::kWide: return depth < kMaxDepth ? kWide : kWidest;
    case Filter::kNone: return {kEvery, kEvery, kEvery};
    case Filter::kRollout: break;
  }
  return kRollout;
}

void sort(Ranking& ranking) {
  std::ranges::sort(ranking, std::greater(), [](const RankedPlay& play) {
    return std::pair(play.depth, preference(play.equity, play.result, play.play));
  });
}

}  // namespace

Ranker::Ranker(const Rules& rules, const Player& player)
    : search_(rules, player),
      depth_(player.depth),
      filter_(player.filter),
      methods_(methods_of(player.model.behaviour)) {}

void Ranker::list(std::span<const RolledNode> turns, std::span<Ranking> rankings) {
  CubeJudge& judge = search_.chooser().cube_judge();
  const bool in_trial = search_.is_rollout_player();
  const auto record = [&](std::size_t turn, std::span<const ChosenPlay> choices) {
    const Node& node = *turns[turn].node;
    const EquityScale scale = judge.model().scale(node.stakes);
    nodes_.clear();
    for (const ChosenPlay& choice : choices) {
      nodes_.push_back(node.after(choice.board));
    }
    const auto efficiencies = judge.efficiencies(nodes_);
    Ranking& ranking = rankings[turn];
    ranking.clear();
    for (std::size_t i = 0; i < choices.size(); ++i) {
      const ChosenPlay& choice = choices[i];
      const CubeInfo& theirs = nodes_[i].stakes;
      const auto solved = in_trial ? std::nullopt : judge.solve(choice.board, theirs);
      const CubeValues values =
          solved ? *solved : judge.decide(choice.board, choice.chances, theirs, efficiencies[i]);
      ranking.push_back({.play = choice.play,
                         .result = choice.board,
                         .chances = choice.chances.flipped(),
                         .equity = scale.equity(-values.best())});
    }
    sort(ranking);
  };
  search_.chooser().judge_plays(turns, in_trial ? Breadth::kWide : Breadth::kAll, record);
}

void Ranker::deepen(std::span<const RolledNode> turns, std::span<Ranking> rankings, Filter width,
                    const Assess& assess) {
  const MoveFilters filters = move_filters(width, depth_, methods_);
  const bool in_trial = search_.is_rollout_player();
  for (int depth = 1; depth <= depth_; ++depth) {
    const MoveFilter filter = filters[depth - 1];
    rejudge(turns, rankings, depth, assess, [&](const Ranking& ranking, std::size_t place) {
      const RankedPlay& play = ranking[place];
      const auto close = [&](std::size_t i) {
        return i < std::min(filter.plays, ranking.size()) &&
               ranking[i].equity >= ranking[0].equity - filter.margin;
      };
      const bool goes_on = close(place) ? !in_trial || close(1) : place < 2 && !in_trial;
      return play.pinned || (play.depth == depth - 1 && goes_on);
    });
  }
  // The leaders may have fallen below a play that was filtered out, which then gets its turn.
  const auto overtakes = [&](const Ranking& ranking, std::size_t place) {
    return ranking[place].depth < depth_ && ranking[place].equity > ranking[0].equity;
  };
  rejudge(turns, rankings, depth_, assess, overtakes);
}

void Ranker::choose_plays(std::span<const RolledNode> turns, Breadth breadth,
                          std::span<ChosenPlay> choices) {
  // The cube solver is slow, so it runs only for a ranking that a user asked for.
  const bool may_solve =
      !search_.is_rollout_player() && methods_.studies_cube &&
      std::ranges::any_of(turns, [](RolledNode t) { return t.node->stakes.has_cube; });
  if (depth_ == 0 && !may_solve) {
    search_.chooser().choose_plays(turns, breadth, choices);
    return;
  }
  rankings_.resize(turns.size());
  list(turns, rankings_);
  for (Ranking& ranking : rankings_) {
    ranking[0].depth = ranking.size() == 1 ? depth_ : 0;  // Nothing to decide.
  }
  deepen(turns, rankings_, filter_, [&](auto nodes, int depth, auto assessments) {
    search_.assess(nodes, depth, assessments);
  });
  std::ranges::transform(rankings_, choices.begin(), [](const Ranking& ranking) {
    return ChosenPlay{.play = ranking[0].play, .chances = {}, .board = ranking[0].result};
  });
}

void Ranker::rejudge(std::span<const RolledNode> turns, std::span<Ranking> rankings, int depth,
                     const Assess& assess, const Wanted& wanted) {
  chosen_.clear();
  nodes_.clear();
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    for (std::size_t place = 0; place < rankings[turn].size(); ++place) {
      if (wanted(rankings[turn], place)) {
        RankedPlay& play = rankings[turn][place];
        chosen_.push_back(&play);
        nodes_.push_back(turns[turn].node->after(play.result));
      }
    }
  }
  if (chosen_.empty()) {
    return;
  }
  assessments_.resize(nodes_.size());
  assess(nodes_, depth, assessments_);
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    const EquityScale scale = search_.chooser().cube().scale(nodes_[i].stakes.swapped());
    chosen_[i]->chances = assessments_[i].chances.flipped();
    chosen_[i]->equity = scale.equity(-assessments_[i].cube.best());
    chosen_[i]->disagreement = assessments_[i].disagreement;
    chosen_[i]->depth = depth;
  }
  std::ranges::for_each(rankings, sort);
}

}  // namespace nardy
