// The C calls that read a nardy_result.
#include "capi/result.hpp"

#include <string>

#include "capi/arguments.hpp"
#include "capi/conversions.hpp"
#include "capi/status.hpp"

using namespace nardy;
using namespace nardy::capi;

namespace {

/// In the order of nardy_field.
constexpr std::array kFieldNames{"win",
                                 "win_gammon",
                                 "win_backgammon",
                                 "lose_gammon",
                                 "lose_backgammon",
                                 "equity",
                                 "cubeless_equity",
                                 "match_win",
                                 "trials",
                                 "stderr",
                                 "depth",
                                 "loss",
                                 "loss_stderr",
                                 "no_double",
                                 "double_take",
                                 "double_pass",
                                 "no_double_stderr",
                                 "double_take_stderr",
                                 "available",
                                 "should_double",
                                 "should_take",
                                 "should_beaver",
                                 "too_good",
                                 "uncertainty",
                                 "loss_uncertainty",
                                 "in_doubt"};
static_assert(kFieldNames.size() == NARDY_FIELD_IN_DOUBT + 1);

const Json& row_of(const nardy_result* result, std::size_t row) {
  const std::vector<Json>& rows = required(result, "result").rows;
  if (row >= rows.size()) {
    throw InvalidArgument("no_such_row", "there is no row " + std::to_string(row) + " among " +
                                             std::to_string(rows.size()));
  }
  return rows[row];
}

}  // namespace

nardy_result::nardy_result(const Result& result) {
  if (const auto* const ranked = std::get_if<std::vector<RankedMove>>(&result)) {
    moves = *ranked;
    for (const RankedMove& move : moves) {
      rows.push_back(to_json(move));
    }
  } else if (const auto* const cube = std::get_if<CubeAnalysis>(&result)) {
    rows.push_back(to_json(cube->evaluation).update(to_json(*cube)));
  } else {
    const auto& evaluation = std::get<Evaluation>(result);
    rows.push_back(to_json(evaluation).set("trials", evaluation.trials));
  }
}

size_t nardy_result_rows(const nardy_result* result) {
  return result == nullptr ? 0 : result->rows.size();
}

nardy_status nardy_result_get(const nardy_result* result, size_t row, nardy_field field,
                              double* value) {
  return guarded([&] {
    const Json& fields = row_of(result, row);
    const Json& found = fields[kFieldNames[within(field, 0, kFieldNames.size() - 1, "field")]];
    double& out = required(value, "value");
    if (found.is_bool()) {
      out = found.boolean() ? 1 : 0;
    } else {
      out = found.is_number() ? found.number() : kAbsent;
    }
    return NARDY_OK;
  });
}

nardy_status nardy_result_move(const nardy_result* result, size_t row, nardy_move* move,
                               nardy_board* board) {
  return guarded([&] {
    row_of(result, row);
    if (result->moves.empty()) {
      throw InvalidArgument("no_moves", "only the result of NARDY_TASK_MOVES holds moves");
    }
    write(result->moves[row].play, move);
    write(result->moves[row].result, board);
    return NARDY_OK;
  });
}

void nardy_result_free(nardy_result* result) { delete result; }
