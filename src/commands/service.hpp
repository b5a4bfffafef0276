// What whoever runs the engine fixes for every request.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/engine.hpp"
#include "support/json.hpp"

namespace nardy {

struct Service {
  Json rules = Json::object();  ///< The fields of Rules that a request need not repeat.
  std::optional<int> depth;     ///< Of the search for moves and cubes.
  std::optional<int> level;     ///< Of the opponent.
  std::vector<std::shared_ptr<const Network>> networks;  ///< Each for its own game.
  int threads = 1;
  bool boards = false;  ///< Where a request does not say.
  std::optional<int> most_depth;
  std::optional<std::int64_t> most_trials;
  std::optional<std::size_t> longest_line;  ///< In bytes, where requests come as lines.

  /// The fields of the rules, given those of a request, which may be null.
  [[nodiscard]] Json rules_with(const Json& named) const;

  [[nodiscard]] Judgement judgement(const Rules& played) const;
  [[nodiscard]] std::shared_ptr<const Engine> engine(const Rules& played) const;

  /// Adds `warning` and `warning_code` to a result that needs them.
  void warn(Json& result, const Rules& played) const;

  /// For a request that names no depth, effort or level.
  [[nodiscard]] int usual_depth() const;

  /// A request's options, with this service's defaults. Throws Refused if they ask too much.
  [[nodiscard]] Options options(Task task, const Json& fields) const;

  /// Throws Refused.
  void admit_depth(int asked) const;

  /// Throws ParseError.
  void admit_line(std::string_view line) const;
};

}  // namespace nardy
