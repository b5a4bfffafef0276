// The C calls that read a nardy_result.
#include "capi/result.hpp"

#include <string>

#include "capi/arguments.hpp"
#include "capi/conversions.hpp"
#include "capi/status.hpp"

using namespace nardy;
using namespace nardy::capi;

namespace {

using Moves = std::vector<RankedMove>;

double field_of(const Evaluation& evaluation, nardy_field field) {
  switch (field) {
    case NARDY_FIELD_EQUITY: return evaluation.equity;
    case NARDY_FIELD_CUBELESS_EQUITY: return evaluation.cubeless_equity;
    case NARDY_FIELD_MATCH_WIN: return evaluation.match_win.value_or(kAbsent);
    case NARDY_FIELD_TRIALS: return static_cast<double>(evaluation.trials);
    case NARDY_FIELD_STDERR: return evaluation.error.value_or(kAbsent);
    default: return field < kChanceCount ? evaluation.chances[field] : kAbsent;
  }
}

double field_of(const RankedMove& move, nardy_field field) {
  switch (field) {
    case NARDY_FIELD_DEPTH: return move.depth;
    case NARDY_FIELD_LOSS: return move.loss;
    case NARDY_FIELD_LOSS_STDERR: return move.loss_error.value_or(kAbsent);
    default: return field_of(move.evaluation, field);
  }
}

double field_of(const CubeAnalysis& cube, nardy_field field) {
  switch (field) {
    case NARDY_FIELD_NO_DOUBLE: return cube.advice.no_double;
    case NARDY_FIELD_DOUBLE_TAKE: return cube.advice.double_take;
    case NARDY_FIELD_DOUBLE_PASS: return cube.advice.double_pass;
    case NARDY_FIELD_NO_DOUBLE_STDERR: return cube.no_double_error.value_or(kAbsent);
    case NARDY_FIELD_DOUBLE_TAKE_STDERR: return cube.double_take_error.value_or(kAbsent);
    case NARDY_FIELD_AVAILABLE: return cube.advice.available;
    case NARDY_FIELD_SHOULD_DOUBLE: return cube.advice.should_double;
    case NARDY_FIELD_SHOULD_TAKE: return cube.advice.should_take;
    case NARDY_FIELD_SHOULD_BEAVER: return cube.advice.should_beaver;
    case NARDY_FIELD_TOO_GOOD: return cube.advice.too_good;
    default: return field_of(cube.evaluation, field);
  }
}

const Answer& answer_with(const nardy_result* result, std::size_t row) {
  const std::size_t rows = nardy_result_rows(&required(result, "result"));
  if (row >= rows) {
    throw InvalidArgument(
        "no_such_row", "there is no row " + std::to_string(row) + " among " + std::to_string(rows));
  }
  return result->answer;
}

}  // namespace

size_t nardy_result_rows(const nardy_result* result) {
  if (result == nullptr) {
    return 0;
  }
  const auto* const moves = std::get_if<Moves>(&result->answer);
  return moves != nullptr ? moves->size() : 1;
}

nardy_status nardy_result_get(const nardy_result* result, size_t row, nardy_field field,
                              double* value) {
  return guarded([&] {
    const Answer& answer = answer_with(result, row);
    within(field, 0, NARDY_FIELD_TOO_GOOD, "field");
    const auto read = [&]<typename T>(const T& held) {
      if constexpr (std::same_as<T, Moves>) {
        return field_of(held[row], field);
      } else {
        return field_of(held, field);
      }
    };
    required(value, "value") = std::visit(read, answer);
    return NARDY_OK;
  });
}

nardy_status nardy_result_move(const nardy_result* result, size_t row, nardy_move* move,
                               nardy_board* board) {
  return guarded([&] {
    const auto* const moves = std::get_if<Moves>(&answer_with(result, row));
    if (moves == nullptr) {
      throw InvalidArgument("no_moves", "only the result of NARDY_TASK_MOVES holds moves");
    }
    write((*moves)[row].play, move);
    write((*moves)[row].result, board);
    return NARDY_OK;
  });
}

void nardy_result_free(nardy_result* result) { delete result; }
