#include "search/analysis.hpp"

#include <algorithm>

#include "search/ranking.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

/// Cuts `count` items into tasks that are long enough to be cheap to hand out.
class Chunks {
 public:
  Chunks(std::size_t count, const Player& player, const Execution& execution)
      : count_(count), size_(std::max<std::size_t>(player.model.turns_at_once / 16, 1)) {
    // The more boards a network gets at once, the longer it stays with each bucket's weights.
    constexpr std::size_t kFewestBoards = 128;
    constexpr std::size_t kMostBoards = 2048;
    if (player.depth == 0) {
      const std::size_t share = count / (4 * std::max(execution.threads, 1));
      size_ =
          std::max(player.model.turns_at_once * 8, std::clamp(share, kFewestBoards, kMostBoards));
    }
  }

  [[nodiscard]] std::size_t tasks() const { return (count_ + size_ - 1) / size_; }
  [[nodiscard]] std::size_t first(std::size_t task) const { return task * size_; }
  [[nodiscard]] std::size_t size(std::size_t task) const {
    return std::min(size_, count_ - first(task));
  }

 private:
  std::size_t count_;
  std::size_t size_;
};

}  // namespace

void check_depth(int depth) { within(depth, 0, kMaxDepth, "depth"); }

void assess_all(const Rules& rules, const Player& player, std::size_t count,
                const std::function<Node(std::size_t)>& node_at,
                const std::function<void(std::size_t, const Assessment&)>& deliver,
                const Execution& execution) {
  check_depth(player.depth);
  const Chunks chunks(count, player, execution);
  parallel(chunks.tasks(), execution, [&](Worker& worker) {
    Search search(rules, player);
    std::vector<Node> nodes;
    std::vector<Assessment> assessments;
    for (std::size_t task = 0; worker.next(task); worker.advance(nodes.size())) {
      nodes.resize(chunks.size(task));
      assessments.resize(nodes.size());
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        nodes[i] = node_at(chunks.first(task) + i);
      }
      search.assess(nodes, player.depth, assessments);
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        deliver(chunks.first(task) + i, assessments[i]);
      }
    }
  });
}

void choose_all(const Rules& rules, const Player& player, std::size_t count,
                const std::function<std::pair<Node, Dice>(std::size_t)>& turn_at,
                const std::function<void(std::size_t, const ChosenPlay&)>& deliver,
                const Execution& execution) {
  check_depth(player.depth);
  const Chunks chunks(count, player, execution);
  parallel(chunks.tasks(), execution, [&](Worker& worker) {
    Ranker ranker(rules, player);
    std::vector<Node> nodes;
    std::vector<RolledNode> turns;
    std::vector<ChosenPlay> choices;
    for (std::size_t task = 0; worker.next(task); worker.advance(nodes.size())) {
      nodes.resize(chunks.size(task));
      turns.clear();
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        Dice dice;
        std::tie(nodes[i], dice) = turn_at(chunks.first(task) + i);
        if (!nodes[i].board.finished()) {
          turns.push_back({.node = &nodes[i], .dice = dice});
        }
      }
      choices.resize(turns.size());
      ranker.choose_plays(turns, Breadth::kAll, choices);
      auto choice = choices.begin();
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        const ChosenPlay unchanged{.play = Play::none(), .chances = {}, .board = nodes[i].board};
        deliver(chunks.first(task) + i, unchanged.board.finished() ? unchanged : *choice++);
      }
    }
  });
}

}  // namespace nardy
