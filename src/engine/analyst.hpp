// One thread's search, kept from call to call, since making one costs more than an evaluation.
#pragma once

#include <memory>
#include <span>

#include "search/analysis.hpp"

namespace nardy {

/// The game of a Turn must not be over.
class Analyst {
 public:
  Analyst() = default;
  Analyst(const Analyst&) = delete;
  Analyst& operator=(const Analyst&) = delete;
  virtual ~Analyst() = default;

  virtual Assessment assess(const Node& node) = 0;
  virtual Choice choose(const Turn& turn) = 0;

  /// Good until the next call.
  virtual const Ranking& rank(const Turn& turn, Filter filter, std::span<const Board> included,
                              const Execution& execution) = 0;
};

std::unique_ptr<Analyst> make_analyst(const Rules& rules, const Player& player);

}  // namespace nardy
