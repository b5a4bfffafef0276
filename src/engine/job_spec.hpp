// The options of a job that may be long, stored or shared out: one request, many, or a duel.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "engine/engine.hpp"
#include "rollout/stopping.hpp"

namespace nardy {

/// In the order of Task, and then the duel.
inline constexpr std::array kJobNames{"evaluate", "rollout", "analyse", "cube", "duel"};

/// The fields that a caller passes on as its users give them.
inline constexpr std::array kJobOptions{"effort",
                                        "policy",
                                        "depth",
                                        "filter",
                                        "trials",
                                        "target_stderr",
                                        "variance_reduction",
                                        "truncate",
                                        "contenders",
                                        "drop_beaten",
                                        "opening",
                                        "shared_dice",
                                        "games",
                                        "sprt"};

struct JobSpec {
  /// From the fields of options_from_json(), with a `task` and `shared_dice`. A duel has `games`,
  /// `sprt` and `stakes` in place of `trials`. Throws InvalidArgument.
  explicit JobSpec(const Json& fields);

  [[nodiscard]] StopRule stop_rule() const;

  /// How trials are played under an engine's rules. Only a duel has `players`, whom it judges.
  [[nodiscard]] Job job(const Engine& engine, std::span<const Player> players) const;

  /// The options with their defaults filled in. `method` has all that decide a result, apart from
  /// those that say when to stop.
  [[nodiscard]] Json to_json() const;

  Task task = Task::kRollOut;
  bool is_duel = false;
  bool shared_dice = true;  ///< Whether all of its requests get the same rolls.
  Options options;
  Settings settings;
  std::optional<Sprt> sprt;
};

}  // namespace nardy
