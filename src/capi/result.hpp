// What a nardy_result is.
#pragma once

#include <vector>

#include "engine/results.hpp"

struct nardy_result {
  explicit nardy_result(const nardy::Result& result);

  std::vector<nardy::Json> rows;
  std::vector<nardy::RankedMove> moves;  ///< One for each row, if the rows are moves.
};
