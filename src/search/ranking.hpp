// Ranks the plays of a roll, looking deeper only at those that stay in contention.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "search/search.hpp"

namespace nardy {

class Ranker {
 public:
  /// Assesses positions, perhaps on other threads.
  using Assess = std::function<void(std::span<const Node>, int depth, std::span<Assessment>)>;

  Ranker(const Rules& rules, const Player& player);

  [[nodiscard]] Search& search() { return search_; }

  /// Every play of each turn at depth 0.
  void list(std::span<const RolledNode> turns, std::span<Ranking> rankings);

  /// Takes listed plays to the full depth. At least the best two get there, except in trials.
  void deepen(std::span<const RolledNode> turns, std::span<Ranking> rankings, Filter width,
              const Assess& assess);

  /// The best play of each turn, which may be left unjudged.
  void choose_plays(std::span<const RolledNode> turns, Breadth breadth,
                    std::span<ChosenPlay> choices);

 private:
  using Wanted = std::function<bool(const Ranking&, std::size_t place)>;

  void rejudge(std::span<const RolledNode> turns, std::span<Ranking> rankings, int depth,
               const Assess& assess, const Wanted& wanted);

  Search search_;
  int depth_;
  Filter filter_;
  Methods methods_;
  std::vector<Ranking> rankings_;
  std::vector<RankedPlay*> chosen_;
  std::vector<Node> nodes_;
  std::vector<Assessment> assessments_;
};

}  // namespace nardy
