// The C calls that need only the rules.
#include "capi/arguments.hpp"
#include "capi/conversions.hpp"
#include "capi/engine.hpp"
#include "capi/status.hpp"
#include "rules/game.hpp"
#include "rules/move_in_progress.hpp"
#include "rules/results.hpp"

using namespace nardy;
using namespace nardy::capi;

static_assert(NARDY_MAX_MOVES == kMaxPlays);
static_assert(NARDY_REASON_GAME_OVER == static_cast<int>(Reason::kGameOver));

namespace {

nardy_status too_small(std::size_t capacity, std::size_t count) {
  return fail(NARDY_BUFFER_TOO_SMALL, "the roll has " + std::to_string(count) +
                                          " moves, and there is room for " +
                                          std::to_string(capacity));
}

}  // namespace

nardy_status nardy_start(const nardy_engine* engine, nardy_board* board) {
  return guarded([&] {
    write(start_board(required(engine, "engine").rules()), &required(board, "board"));
    return NARDY_OK;
  });
}

nardy_status nardy_validate(const nardy_engine* engine, const nardy_board* board) {
  return guarded([&] {
    board_of(board, required(engine, "engine").rules());
    return NARDY_OK;
  });
}

nardy_status nardy_outcome(const nardy_engine* engine, const nardy_board* board, int* points) {
  return guarded([&] {
    const Rules& rules = required(engine, "engine").rules();
    required(points, "points") =
        with_game(rules, [&]<Game G>(const G&) { return outcome<G>(board_of(board, rules)); });
    return NARDY_OK;
  });
}

nardy_status nardy_generate(const nardy_engine* engine, const nardy_board* board, int die1,
                            int die2, nardy_move* moves, nardy_board* results, size_t capacity,
                            size_t* count) {
  return guarded([&] {
    const Rules& rules = required(engine, "engine").rules();
    const Board before = board_of(board, rules);
    const Dice dice = checked_dice(die1, die2);
    return with_game(rules, [&]<Game G>(const G& game) -> nardy_status {
      PlayList plays;
      if (!before.finished()) {
        game.generate(before, dice, plays);
      }
      required(count, "count") = plays.size();
      if (*count > capacity && (moves != nullptr || results != nullptr)) {
        return too_small(capacity, *count);
      }
      if (results != nullptr) {
        write_results(reinterpret_cast<const std::uint8_t*>(board), targets_in<G>(before, dice),
                      plays.fans(), reinterpret_cast<std::uint8_t*>(results));
      }
      if (moves != nullptr) {
        plays.for_each([&](Play play) { write(play, moves++); });
      }
      return NARDY_OK;
    });
  });
}

nardy_status nardy_check(const nardy_engine* engine, const nardy_board* board, int die1, int die2,
                         const nardy_move* move, nardy_reason* reason, nardy_board* result) {
  return guarded([&]() -> nardy_status {
    const Rules& rules = required(engine, "engine").rules();
    const Board before = board_of(board, rules);
    const std::vector<Hop> hops = hops_of(required(move, "move"));
    const Verdict verdict = judge(rules, before, checked_dice(die1, die2), hops);
    if (verdict.rival) {
      throw InvalidArgument("ambiguous_move",
                            "the move hits by either of two routes: give a step for each die");
    }
    if (reason != nullptr) {
      *reason = static_cast<nardy_reason>(verdict.reason);
    }
    if (verdict.reason != Reason::kLegal) {
      return fail(NARDY_ILLEGAL_MOVE, verdict.error->what());
    }
    with_game(rules, [&]<Game G>(const G&) { write(after<G>(before, verdict.play), result); });
    return NARDY_OK;
  });
}

nardy_status nardy_play_steps(const nardy_engine* engine, const nardy_board* board, int die1,
                              int die2, const nardy_move* played, nardy_move_in_progress* move) {
  return guarded([&]() -> nardy_status {
    const Rules& rules = required(engine, "engine").rules();
    nardy_move_in_progress& out = required(move, "move");
    const MoveInProgress now = play_steps(rules, board_of(board, rules), checked_dice(die1, die2),
                                          hops_of(played != nullptr ? *played : nardy_move{}));
    out = {};
    out.reason = static_cast<nardy_reason>(now.verdict.reason);
    write(now.board, &out.board);
    for (std::size_t i = 0; i < std::min(now.unplayed.size(), std::size(out.dice_left)); ++i) {
      out.dice_left[i] = static_cast<std::uint8_t>(now.unplayed[i]);
    }
    for (const Step step : now.next) {
      out.next[out.count++] = step_of(step);
    }
    return now.verdict.reason == Reason::kLegal
               ? NARDY_OK
               : fail(NARDY_ILLEGAL_MOVE, now.verdict.error->what());
  });
}
