// The C calls that search.
#include "capi/arguments.hpp"
#include "capi/engine.hpp"
#include "capi/results.hpp"
#include "capi/status.hpp"
#include "search/cube_advice.hpp"

using namespace nardy;
using namespace nardy::capi;

namespace {

Node node_of(const nardy_engine* engine, const nardy_board* board, const nardy_stakes* stakes) {
  return {.board = board_of(board, required(engine, "engine").rules()),
          .stakes = stakes_of(stakes)};
}

Assessment assess(const nardy_engine& engine, const Node& node, int depth) {
  Assessment assessment;
  engine.consult(depth, [&](Analyst& analyst) { assessment = analyst.assess(node); });
  return assessment;
}

/// `cube` is its real value, which money stakes do not keep.
nardy_cube_analysis cube_analysis(const Rules& rules, const Stakes& stakes, int cube,
                                  const Assessment& assessment) {
  constexpr int kLargestCube = 1 << 15;
  const Reporter reporter(rules, stakes);
  const bool available = stakes.holds_cube() && cube < kLargestCube;
  const CubeAdvice advice = advise(stakes, available, reporter.equity(assessment.cube.no_double),
                                   reporter.equity(assessment.cube.double_take));
  return {.evaluation = reporter.evaluation(assessment.chances.to_array(), advice.best()),
          .no_double = advice.no_double,
          .double_take = advice.double_take,
          .double_pass = advice.double_pass,
          .available = available,
          .should_double = advice.should_double,
          .should_take = advice.should_take,
          .should_beaver = advice.should_beaver,
          .too_good = advice.too_good};
}

}  // namespace

nardy_status nardy_evaluate(const nardy_engine* engine, const nardy_board* board,
                            const nardy_stakes* stakes, int depth, nardy_evaluation* evaluation) {
  return guarded([&] {
    const Node node = node_of(engine, board, stakes);
    nardy_evaluation& out = required(evaluation, "evaluation");
    const auto [chances, cube] = assess(*engine, node, depth);
    const Reporter reporter(engine->rules(), node.stakes);
    out = reporter.evaluation(chances.to_array(), reporter.equity(cube.best()));
    return NARDY_OK;
  });
}

nardy_status nardy_choose(const nardy_engine* engine, const nardy_board* board, int die1, int die2,
                          const nardy_stakes* stakes, int depth, nardy_move* move,
                          nardy_board* result) {
  return guarded([&] {
    const Node node = node_of(engine, board, stakes);
    const Turn turn{.node = &node, .dice = checked_dice(die1, die2)};
    if (node.board.finished()) {
      throw InvalidArgument("the game is over, so there is no move to choose");
    }
    engine->consult(depth, [&](Analyst& analyst) {
      const Choice choice = analyst.choose(turn);
      write(choice.play, move);
      write(choice.board, result);
    });
    return NARDY_OK;
  });
}

nardy_status nardy_analyse(const nardy_engine* engine, const nardy_board* board, int die1, int die2,
                           const nardy_stakes* stakes, int depth, nardy_ranked_move* ranked,
                           size_t capacity, size_t* count) {
  return guarded([&] {
    const Node node = node_of(engine, board, stakes);
    const Turn turn{.node = &node, .dice = checked_dice(die1, die2)};
    required(ranked, "ranked");
    required(count, "count");
    const Reporter reporter(engine->rules(), node.stakes);
    engine->consult(depth, [&](Analyst& analyst) {
      const auto plays = node.board.finished() ? std::span<const RankedPlay>() : analyst.rank(turn);
      *count = std::min(capacity, plays.size());
      for (const RankedPlay& play : plays.first(*count)) {
        ranked->evaluation = reporter.evaluation(play.chances.to_array(), play.equity);
        ranked->depth = play.depth;
        write(play.result, &ranked->result);
        write(play.play, &ranked->move);
        ++ranked;
      }
    });
    return NARDY_OK;
  });
}

nardy_status nardy_analyse_cube(const nardy_engine* engine, const nardy_board* board,
                                const nardy_stakes* stakes, int depth,
                                nardy_cube_analysis* analysis) {
  return guarded([&] {
    Node node = node_of(engine, board, stakes);
    node.stakes.has_cube = true;
    nardy_cube_analysis& out = required(analysis, "analysis");
    if (node.board.finished()) {
      throw InvalidArgument("the game is over, so there is no cube decision");
    }
    out = cube_analysis(engine->rules(), node.stakes, stakes != nullptr ? stakes->cube : 1,
                        assess(*engine, node, depth));
    return NARDY_OK;
  });
}
