// Ranks the plays of a roll, looking deeper only at those that stay in contention.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <vector>

#include "search/search.hpp"

namespace nardy {

/// A play as last judged. The chances and the equity are the mover's.
struct RankedPlay {
  Play play;
  Board result;
  Chances chances;
  double equity = 0;
  int depth = 0;
  bool pinned = false;  ///< To be judged at full depth whatever the filters say.
};

/// The plays of one turn: deeper ones first, and then better ones.
using Ranking = std::vector<RankedPlay>;

template <Game G>
class Ranker {
 public:
  /// Assesses positions, perhaps on other threads.
  using Assess = std::function<void(std::span<const Node>, int depth, std::span<Assessment>)>;

  Ranker(const G& game, const Player& player)
      : search_(game, player),
        depth_(player.depth),
        filter_(player.filter),
        behaviour_(player.model.behaviour) {}

  [[nodiscard]] Search<G>& search() { return search_; }

  /// Every play of each turn at depth 0.
  void list(std::span<const Turn> turns, std::span<Ranking> rankings) {
    Chooser<G>& chooser = search_.chooser();
    const auto record = [&](std::size_t turn, std::span<const Play> plays, const Board* boards,
                            const Chances* chances) {
      const CubeInfo& stakes = turns[turn].node->stakes;
      const EquityScale scale = chooser.cube().scale(stakes);
      Ranking& ranking = rankings[turn];
      ranking.clear();
      for (std::size_t i = 0; i < plays.size(); ++i) {
        const CubeInfo theirs = stakes.swapped();
        const auto solved =
            search_.hurries() ? std::nullopt : chooser.solve_cube(boards[i], theirs);
        const double value =
            -(solved ? solved->best() : chooser.value(boards[i], chances[i], theirs));
        ranking.push_back({.play = plays[i],
                           .result = boards[i],
                           .chances = chances[i].flipped(),
                           .equity = scale.equity(value)});
      }
      sort(ranking);
    };
    chooser.judge_plays(turns, search_.hurries() ? Breadth::kWide : Breadth::kAll, record);
  }

  /// Takes listed plays to the full depth. At least the best two get there, except in trials.
  void deepen(std::span<const Turn> turns, std::span<Ranking> rankings, Filter width,
              const Assess& assess) {
    const MoveFilters filters = move_filters(width, depth_, behaviour_);
    for (int depth = 1; depth <= depth_; ++depth) {
      const MoveFilter filter = filters[depth - 1];
      rejudge(turns, rankings, depth, assess, [&](const Ranking& ranking, std::size_t place) {
        const RankedPlay& play = ranking[place];
        const auto close = [&](std::size_t i) {
          return i < std::min(filter.plays, ranking.size()) &&
                 ranking[i].equity >= ranking[0].equity - filter.margin;
        };
        const bool goes_on =
            close(place) ? !search_.hurries() || close(1) : place < 2 && !search_.hurries();
        return play.pinned || (play.depth == depth - 1 && goes_on);
      });
    }
    // The leaders may have fallen below a play that was filtered out, which then gets its turn.
    const auto overtakes = [&](const Ranking& ranking, std::size_t place) {
      return ranking[place].depth < depth_ && ranking[place].equity > ranking[0].equity;
    };
    rejudge(turns, rankings, depth_, assess, overtakes);
  }

  /// The best play of each turn, without its chances.
  void choose_plays(std::span<const Turn> turns, Breadth breadth, std::span<Choice> choices) {
    // Only a listing solves cubes.
    const bool may_solve =
        !search_.hurries() && behaviour_ != Behaviour::kFirst &&
        std::ranges::any_of(turns, [](Turn t) { return t.node->stakes.has_cube; });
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
      return Choice{.play = ranking[0].play, .chances = {}, .board = ranking[0].result};
    });
  }

 private:
  static void sort(Ranking& ranking) {
    std::ranges::sort(ranking, std::greater(), [](const RankedPlay& play) {
      return std::pair(play.depth, preference(play.equity, play.result, play.play));
    });
  }

  template <typename Wanted>
  void rejudge(std::span<const Turn> turns, std::span<Ranking> rankings, int depth,
               const Assess& assess, const Wanted& wanted) {
    chosen_.clear();
    nodes_.clear();
    for (std::size_t turn = 0; turn < turns.size(); ++turn) {
      for (std::size_t place = 0; place < rankings[turn].size(); ++place) {
        if (wanted(rankings[turn], place)) {
          RankedPlay& play = rankings[turn][place];
          chosen_.push_back(&play);
          nodes_.push_back({.board = play.result, .stakes = turns[turn].node->stakes.swapped()});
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
      chosen_[i]->depth = depth;
    }
    std::ranges::for_each(rankings, sort);
  }

  Search<G> search_;
  int depth_;
  Filter filter_;
  Behaviour behaviour_;
  std::vector<Ranking> rankings_;
  std::vector<RankedPlay*> chosen_;
  std::vector<Node> nodes_;
  std::vector<Assessment> assessments_;
};

}  // namespace nardy
