#include "capi/analyst.hpp"

namespace nardy::capi {
namespace {

template <Game G>
class AnalystOf final : public Analyst {
 public:
  AnalystOf(const G& game, const Player& player)
      : ranker_(game, player.model, player.depth), depth_(player.depth) {}

  Assessment assess(const Node& node) override { return ranker_.search().assess(node, depth_); }

  Choice choose(const Turn& turn) override {
    Choice choice{};
    ranker_.choose_plays({&turn, 1}, Breadth::kAll, {&choice, 1});
    return choice;
  }

  const Ranking& rank(const Turn& turn) override {
    ranker_.list({&turn, 1}, {&ranking_, 1});
    ranker_.deepen({&turn, 1}, {&ranking_, 1}, [&](auto nodes, int depth, auto assessments) {
      ranker_.search().assess(nodes, depth, assessments);
    });
    return ranking_;
  }

 private:
  Ranker<G> ranker_;
  int depth_;
  Ranking ranking_;
};

}  // namespace

std::unique_ptr<Analyst> make_analyst(const Rules& rules, const Player& player) {
  return with_game(rules, [&]<Game G>(const G& game) -> std::unique_ptr<Analyst> {
    return std::make_unique<AnalystOf<G>>(game, player);
  });
}

}  // namespace nardy::capi
