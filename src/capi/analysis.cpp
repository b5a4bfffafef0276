// The C calls that search.
#include "capi/arguments.hpp"
#include "capi/conversions.hpp"
#include "capi/engine.hpp"
#include "capi/status.hpp"
#include "engine/reporter.hpp"

using namespace nardy;
using namespace nardy::capi;

namespace {

template <typename Found>
Found search(const nardy_engine* engine, Task task, const nardy_board* board,
             const nardy_stakes* stakes, int depth, Dice dice = {}) {
  return std::get<Found>(required(engine, "engine")
                             .run({.task = task,
                                   .board = board_of(board, engine->rules()),
                                   .stakes = stakes_of(stakes),
                                   .dice = dice,
                                   .options = {.depth = depth}}));
}

}  // namespace

nardy_status nardy_evaluate(const nardy_engine* engine, const nardy_board* board,
                            const nardy_stakes* stakes, int depth, nardy_evaluation* evaluation) {
  return guarded([&] {
    const auto worth = search<Evaluation>(engine, Task::kEvaluate, board, stakes, depth);
    required(evaluation, "evaluation") = evaluation_of(worth);
    return NARDY_OK;
  });
}

nardy_status nardy_evaluate_batch(const nardy_engine* engine, const nardy_board* boards,
                                  size_t count, const nardy_stakes* stakes, int depth, int threads,
                                  nardy_evaluation* evaluations) {
  return guarded([&] {
    const Rules& rules = required(engine, "engine").rules();
    const CubeInfo played_for = cube_info(stakes_of(stakes));
    const auto* const rows = reinterpret_cast<const std::uint8_t*>(&required(boards, "boards"));
    required(evaluations, "evaluations");
    const Reporter reporter(rules, Behaviour::kLatest, played_for);
    assess_all(
        rules, {.model = engine->model(), .depth = depth}, count,
        [&](std::size_t i) {
          return Node{.board = board_at(rows, i, rules), .stakes = played_for};
        },
        [&](std::size_t i, const Assessment& assessment) {
          evaluations[i] = evaluation_of(reporter.evaluation(assessment));
        },
        {.threads = threads_of(threads, "threads"), .heartbeat = {}});
    return NARDY_OK;
  });
}

nardy_status nardy_choose(const nardy_engine* engine, const nardy_board* board, int die1, int die2,
                          const nardy_stakes* stakes, int depth, nardy_move* move,
                          nardy_board* result) {
  return guarded([&] {
    const Rules& rules = required(engine, "engine").rules();
    const Position position{.rules = rules, .board = board_of(board, rules)};
    const Play play =
        engine->best_move(position.board, stakes_of(stakes), checked_dice(die1, die2), depth);
    write(play, move);
    write(position.after(play).board, result);
    return NARDY_OK;
  });
}

nardy_status nardy_analyse(const nardy_engine* engine, const nardy_board* board, int die1, int die2,
                           const nardy_stakes* stakes, int depth, nardy_ranked_move* ranked,
                           size_t capacity, size_t* count) {
  return guarded([&] {
    required(ranked, "ranked");
    required(count, "count");
    const auto moves = search<std::vector<RankedMove>>(engine, Task::kMoves, board, stakes, depth,
                                                       checked_dice(die1, die2));
    *count = std::min(capacity, moves.size());
    for (const RankedMove& move : std::span(moves).first(*count)) {
      ranked->evaluation = evaluation_of(move.evaluation);
      ranked->depth = move.depth;
      write(move.result, &ranked->result);
      write(move.play, &ranked->move);
      ++ranked;
    }
    return NARDY_OK;
  });
}

nardy_status nardy_analyse_cube(const nardy_engine* engine, const nardy_board* board,
                                const nardy_stakes* stakes, int depth,
                                nardy_cube_analysis* analysis) {
  return guarded([&] {
    nardy_cube_analysis& out = required(analysis, "analysis");
    const auto cube = search<CubeAnalysis>(engine, Task::kCube, board, stakes, depth);
    out = {.evaluation = evaluation_of(cube.evaluation),
           .no_double = cube.advice.no_double,
           .double_take = cube.advice.double_take,
           .double_pass = cube.advice.double_pass,
           .available = cube.advice.available,
           .should_double = cube.advice.should_double,
           .should_take = cube.advice.should_take,
           .should_beaver = cube.advice.should_beaver,
           .too_good = cube.advice.too_good};
    return NARDY_OK;
  });
}
