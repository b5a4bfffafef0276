#include "engine/analyst.hpp"

namespace nardy {
namespace {

template <Game G>
class AnalystOf final : public Analyst {
 public:
  AnalystOf(const G& game, const Player& player)
      : rules_(game.rules()), player_(player), ranker_(game, player) {}

  Assessment assess(const Node& node) override {
    return ranker_.search().assess(node, player_.depth);
  }

  Choice choose(const Turn& turn) override {
    Choice choice{};
    ranker_.choose_plays({&turn, 1}, Breadth::kAll, {&choice, 1});
    return choice;
  }

  const Ranking& rank(const Turn& turn, Filter filter, std::span<const Board> included,
                      const Execution& execution) override {
    ranker_.list({&turn, 1}, {&ranking_, 1});
    for (RankedPlay& play : ranking_) {
      play.pinned = std::ranges::find(included, play.result) != included.end();
    }
    const auto assess = [&](std::span<const Node> nodes, int depth, std::span<Assessment> out) {
      // Shallow work is over before a thread could start, and deep work must heed the heartbeat.
      if (depth < (execution.threads > 1 ? 2 : 3)) {
        ranker_.search().assess(nodes, depth, out);
        return;
      }
      assess_all(
          rules_, {.model = player_.model, .depth = depth}, nodes.size(),
          [&](std::size_t i) { return nodes[i]; },
          [&](std::size_t i, const Assessment& assessment) { out[i] = assessment; }, execution);
    };
    ranker_.deepen({&turn, 1}, {&ranking_, 1}, filter, assess);
    return ranking_;
  }

 private:
  Rules rules_;
  Player player_;
  Ranker<G> ranker_;
  Ranking ranking_;
};

}  // namespace

std::unique_ptr<Analyst> make_analyst(const Rules& rules, const Player& player) {
  return with_game(rules, [&]<Game G>(const G& game) -> std::unique_ptr<Analyst> {
    return std::make_unique<AnalystOf<G>>(game, player);
  });
}

}  // namespace nardy
