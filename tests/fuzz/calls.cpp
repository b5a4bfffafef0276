// Fuzzes the C API. No arguments may crash it, and its answers must agree with each other.
#include <fuzzer/FuzzedDataProvider.h>

#include <cassert>
#include <cmath>
#include <cstring>
#include <memory>
#include <vector>

#include "capi/nardy.h"

namespace {

/// Makes arguments that are mostly sound, so that the engine is reached, and sometimes anything.
class Caller {
 public:
  Caller(const std::uint8_t* data, std::size_t size) : input_(data, size) {}

  void call() {
    const nardy_rules rules = any_rules();
    nardy_engine* engine = nullptr;
    if (!succeeds(nardy_engine_new(&rules, nullptr, &engine))) {
      return;
    }
    const std::unique_ptr<nardy_engine, void (*)(nardy_engine*)> owner(engine, nardy_engine_free);
    nardy_board board = any_board(rules);
    for (int calls = 0; calls < 4 && input_.remaining_bytes() > 0; ++calls) {
      switch (input_.ConsumeIntegralInRange(0, 9)) {
        case 0: generate(engine, board); break;
        case 1: check(engine, board); break;
        case 2: evaluate(engine, board); break;
        case 3: choose(engine, board); break;
        case 4: analyse_cube(engine, board); break;
        case 5: roll_out(engine, board); break;
        case 6: evaluate_batch(engine, board); break;
        case 7: play_steps(engine, board); break;
        case 8: run(engine, board); break;
        default: succeeds(nardy_start(engine, or_null(&board)));
      }
    }
  }

 private:
  static bool succeeds(nardy_status status) {
    assert(status >= NARDY_OK && status < NARDY_STOPPED);
    assert(status == NARDY_OK || *nardy_last_error() != '\0');
    return status == NARDY_OK;
  }

  static bool same(const nardy_board& first, const nardy_board& second) {
    return std::memcmp(&first, &second, sizeof first) == 0;
  }

  static void check_worth(const nardy_evaluation& worth) {
    constexpr double kRounding = 1e-5;
    assert(std::isfinite(worth.equity) && worth.win >= -kRounding && worth.win <= 1 + kRounding);
    assert(worth.win_gammon <= worth.win + kRounding);
    assert(worth.lose_gammon <= 1 - worth.win + kRounding);
  }

  bool rarely() { return input_.ConsumeIntegral<std::uint8_t>() == 0xA5; }

  int usually(int low, int high) {
    return rarely() ? input_.ConsumeIntegral<int>() : input_.ConsumeIntegralInRange(low, high);
  }

  template <typename T>
  T* or_null(T* pointer) {
    return rarely() ? nullptr : pointer;
  }

  /// A size beyond the struct would be the caller's own overrun.
  template <typename T>
  std::uint32_t size_of() {
    return rarely() ? input_.ConsumeIntegralInRange<std::uint32_t>(0, sizeof(T)) : sizeof(T);
  }

  int die() { return usually(1, 6); }

  /// Searches are slow, so they are rare, and shallow.
  int depth() {
    const int asked = usually(0, 0);
    return rarely() || asked == 2 || asked == 3 ? 1 : asked;
  }

  nardy_rules any_rules() {
    const int game = usually(0, 1);
    const int options = game == NARDY_LONG ? 1 : 0;
    return {size_of<nardy_rules>(), game,
            usually(0, 15),         usually(0, 3 * options),
            usually(0, options),    usually(0, 2 * options)};
  }

  nardy_board any_board(const nardy_rules& rules) {
    nardy_board board{};
    if (rarely()) {
      input_.ConsumeData(&board, sizeof board);
      return board;
    }
    for (std::uint8_t* side : {board.mine, board.theirs}) {
      for (int left = rules.checkers == 0 ? 15 : rules.checkers; left > 0;) {
        const int stack = left + 1 - input_.ConsumeIntegralInRange(1, left);
        side[input_.ConsumeIntegralInRange<int>(NARDY_OFF, NARDY_BAR)] += stack;
        left -= stack;
      }
    }
    return board;
  }

  const nardy_stakes* any_stakes() {
    const int kind = input_.ConsumeIntegralInRange(0, 2);
    const int money = kind == 1 ? 1 : 0;
    const int length = usually(0, money != 0 ? 0 : 99);
    const int cube = rarely() ? usually(0, 3) : 1 << input_.ConsumeIntegralInRange(0, 15);
    stakes_ = {size_of<nardy_stakes>(), cube,
               usually(0, 2),           length,
               usually(0, 98),          usually(0, 98),
               usually(0, 1 - money),   usually(0, money),
               usually(0, money),       rarely() ? usually(0, 64) : 0};
    return kind == 0 ? nullptr : &stakes_;
  }

  nardy_move any_move() {
    nardy_move move{static_cast<std::uint8_t>(usually(0, NARDY_MAX_STEPS)), {}};
    for (nardy_step& step : move.steps) {
      step = {static_cast<std::uint8_t>(usually(0, 25)), static_cast<std::uint8_t>(usually(0, 25))};
    }
    return move;
  }

  nardy_rollout_options any_rollout() {
    nardy_rollout_options options{};
    options.size = size_of<nardy_rollout_options>();
    options.policy = usually(0, 2);
    options.luck = rarely() ? usually(0, 1) : NARDY_LUCK_KEPT;
    options.truncate = options.policy == NARDY_POLICY_RANDOM || rarely() ? usually(0, 4) : 3;
    options.threads = usually(1, 2);
    options.trials = rarely() ? -1 : input_.ConsumeIntegralInRange(1, 2);
    options.seed = input_.ConsumeIntegral<std::uint8_t>();
    options.target_error = rarely() ? input_.ConsumeFloatingPoint<double>() : 0;
    return options;
  }

  /// The buffers are exactly as long as they are said to be, so that ASan sees any overrun.
  void generate(const nardy_engine* engine, nardy_board& board) {
    const int die1 = die();
    const int die2 = die();
    std::size_t count = 0;
    if (!succeeds(nardy_generate(or_null(engine), or_null(&board), die1, die2, nullptr, nullptr, 0,
                                 or_null(&count))) ||
        count == 0) {
      return;
    }
    const std::size_t capacity = count > 1 && rarely() ? count - 1 : count;
    std::vector<nardy_move> moves(capacity);
    std::vector<nardy_board> results(capacity);
    if (!succeeds(nardy_generate(engine, &board, die1, die2, moves.data(), results.data(), capacity,
                                 &count))) {
      assert(capacity < count);
      return;
    }
    const auto pick = input_.ConsumeIntegralInRange<std::size_t>(0, count - 1);
    assert(nardy_check(engine, &board, die1, die2, &moves[pick], nullptr, &board) == NARDY_OK);
    assert(same(board, results[pick]));
  }

  void check(const nardy_engine* engine, nardy_board& board) {
    const nardy_move move = any_move();
    nardy_reason reason = NARDY_REASON_LEGAL;
    const nardy_status status =
        nardy_check(engine, &board, die(), die(), or_null(&move), &reason, or_null(&board));
    succeeds(status);
    assert((status == NARDY_ILLEGAL_MOVE) == (reason != NARDY_REASON_LEGAL));
  }

  void evaluate(const nardy_engine* engine, const nardy_board& board) {
    nardy_evaluation worth;
    if (succeeds(nardy_evaluate(engine, &board, any_stakes(), depth(), or_null(&worth)))) {
      check_worth(worth);
    }
  }

  void choose(const nardy_engine* engine, nardy_board& board) {
    const int die1 = die();
    const int die2 = die();
    const int plies = depth();
    const nardy_stakes* const stakes = any_stakes();
    std::vector<nardy_ranked_move> ranked(input_.ConsumeIntegralInRange(1, 4));
    std::size_t count = 0;
    const bool analysed = succeeds(nardy_analyse(engine, &board, die1, die2, stakes, plies,
                                                 ranked.data(), ranked.size(), &count));
    if (succeeds(nardy_choose(engine, &board, die1, die2, stakes, plies, nullptr, &board))) {
      assert(analysed && count > 0 && same(board, ranked[0].result));
      check_worth(ranked[0].evaluation);
    }
  }

  void analyse_cube(const nardy_engine* engine, const nardy_board& board) {
    nardy_cube_analysis cube;
    if (succeeds(nardy_analyse_cube(engine, &board, any_stakes(), depth(), or_null(&cube)))) {
      check_worth(cube.evaluation);
      assert(std::isfinite(cube.no_double) && std::isfinite(cube.double_take));
    }
  }

  void roll_out(const nardy_engine* engine, const nardy_board& board) {
    const nardy_rollout_options options = any_rollout();
    nardy_rollout rollout;
    if (succeeds(nardy_roll_out(engine, &board, any_stakes(), &options, or_null(&rollout)))) {
      check_worth(rollout.evaluation);
      assert(rollout.trials == options.trials);
    }
  }

  void evaluate_batch(const nardy_engine* engine, const nardy_board& board) {
    const std::vector<nardy_board> boards(input_.ConsumeIntegralInRange(0, 3), board);
    std::vector<nardy_evaluation> batch(boards.size());
    const nardy_stakes* const stakes = any_stakes();
    const int plies = depth();
    if (!succeeds(nardy_evaluate_batch(engine, or_null(boards.data()), boards.size(), stakes, plies,
                                       usually(1, 2), or_null(batch.data())))) {
      return;
    }
    for (const nardy_evaluation& worth : batch) {
      nardy_evaluation alone;
      assert(nardy_evaluate(engine, &board, stakes, plies, &alone) == NARDY_OK);
      assert(alone.equity == worth.equity);
    }
  }

  /// Any steps that are offered, taken to the end, make a legal move.
  void play_steps(const nardy_engine* engine, nardy_board& board) {
    const int die1 = die();
    const int die2 = die();
    nardy_move played = input_.ConsumeBool() ? any_move() : nardy_move{};
    nardy_move_in_progress move;
    if (!succeeds(nardy_play_steps(engine, or_null(&board), die1, die2, &played, or_null(&move)))) {
      return;
    }
    while (move.count > 0) {
      assert(played.count < NARDY_MAX_STEPS && move.count <= NARDY_MAX_NEXT_STEPS);
      played.steps[played.count++] = move.next[input_.ConsumeIntegralInRange(0, move.count - 1)];
      assert(nardy_play_steps(engine, &board, die1, die2, &played, &move) == NARDY_OK);
    }
    assert(nardy_check(engine, &board, die1, die2, &played, nullptr, &board) == NARDY_OK);
  }

  void run(const nardy_engine* engine, const nardy_board& board) {
    const nardy_rollout_options rollout = any_rollout();
    const nardy_move included = any_move();
    nardy_request request{};
    request.size = size_of<nardy_request>();
    request.task = usually(0, 3);
    request.board = or_null(&board);
    request.stakes = any_stakes();
    request.rollout =
        request.task == NARDY_TASK_ROLL_OUT || input_.ConsumeBool() ? &rollout : nullptr;
    request.included = or_null(&included);
    request.included_count = rarely() ? input_.ConsumeIntegralInRange(-1, 1) : 0;
    request.die1 = die();
    request.die2 = die();
    request.effort = usually(0, 0);
    request.depth = request.rollout == nullptr ? NARDY_DEPTH_0 + depth() % 8 : 0;
    request.filter = usually(0, 3);
    request.contenders = usually(0, request.rollout == nullptr ? 0 : 3);
    request.keep_beaten = usually(0, request.rollout == nullptr ? 0 : 1);
    nardy_result* result = nullptr;
    if (succeeds(nardy_run(engine, or_null(&request), or_null(&result)))) {
      read(engine, request, result);
    } else {
      assert(result == nullptr);
    }
    nardy_result_free(result);
  }

  void read(const nardy_engine* engine, const nardy_request& request, const nardy_result* result) {
    const std::size_t rows = nardy_result_rows(result);
    const auto row = input_.ConsumeIntegralInRange<std::size_t>(0, rows);
    const nardy_field field = usually(0, NARDY_FIELD_IN_DOUBT);
    double value = 0;
    assert(succeeds(nardy_result_get(result, row, field, &value)) ==
           (row < rows && field >= 0 && field <= NARDY_FIELD_IN_DOUBT));
    nardy_move move;
    nardy_board told;
    if (succeeds(nardy_result_move(result, row, &move, &told))) {
      nardy_board reached;
      assert(nardy_check(engine, request.board, request.die1, request.die2, &move, nullptr,
                         &reached) == NARDY_OK);
      assert(same(told, reached));
    }
  }

  FuzzedDataProvider input_;
  nardy_stakes stakes_{};
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Caller(data, size).call();
  return 0;
}
