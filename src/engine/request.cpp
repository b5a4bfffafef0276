#include "engine/request.hpp"

#include <cmath>

#include "rollout/stopping.hpp"

namespace nardy {
namespace {

/// Chosen by bench/effort.py.
constexpr int kQuickDepth = 1;
constexpr int kDeepTrials = 648;
constexpr int kDeepTruncation = 12;

void refuse_rollout_options(const Options& options) {
  const auto refuse = [](bool given, const char* name) {
    if (given) {
      throw InvalidArgument("needs_trials", "{field} is an option of rollouts: give trials as well",
                            {{"field", name}});
    }
  };
  refuse(options.variance_reduction.has_value(), "variance_reduction");
  refuse(options.truncate.has_value(), "truncate");
  refuse(options.contenders.has_value(), "contenders");
  refuse(options.drop_beaten.has_value(), "drop_beaten");
}

template <typename T>
std::optional<T> count(const Json& fields, const char* name, std::int64_t low, std::int64_t high) {
  const Json& value = fields[name];
  return value.is_null() ? std::nullopt : std::optional<T>(value.integer(low, high, name));
}

std::optional<bool> flag(const Json& fields, const char* name) {
  return fields[name].is_null() ? std::nullopt : std::optional(fields[name].boolean(name));
}

template <typename Enum>
std::optional<Enum> member(const Json& fields, const char* name,
                           std::span<const char* const> names) {
  const Json& value = fields[name];
  return value.is_null() ? std::nullopt
                         : std::optional(static_cast<Enum>(value.choice(names, name)));
}

std::optional<double> target(const Json& value) {
  if (value.is_null()) {
    return std::nullopt;
  }
  if (!value.is_number() || !std::isfinite(value.number()) || value.number() <= 0) {
    throw InvalidArgument("bad_target", "{field} must be a number above 0, not {value}",
                          {{"field", "target_stderr"}, {"value", value.shown()}});
  }
  return value.number();
}

}  // namespace

Options options_from_json(const Json& fields) {
  return {.effort = member<Effort>(fields, "effort", kEffortNames),
          .policy = member<Policy>(fields, "policy", kPolicyNames).value_or(Policy::kNetwork),
          .depth = count<int>(fields, "depth", 0, kMaxDepth),
          .filter = member<Filter>(fields, "filter", kFilterNames),
          .trials = count<std::int64_t>(fields, "trials", 1, kMostTrials),
          .target_error = target(fields["target_stderr"]),
          .variance_reduction = flag(fields, "variance_reduction"),
          .truncate = count<int>(fields, "truncate", 1, kLatestTruncation),
          .contenders = count<int>(fields, "contenders", 1, kMostContenders),
          .drop_beaten = flag(fields, "drop_beaten"),
          .opening = member<OpeningRule>(fields, "opening", kOpeningNames),
          .seed = fields["seed"].is_null() ? 0 : fields["seed"].natural("seed")};
}

Settings settings_for(Task task, const Options& options) {
  const bool deep = options.effort == Effort::kDeep;
  const bool by_network = options.policy == Policy::kNetwork;
  if (options.effort && !by_network) {
    throw InvalidArgument("effort_needs_network", "an effort is for the network policy");
  }
  Settings settings{.policy = options.policy, .large_network = deep};
  settings.rolls_out = task == Task::kRollOut || deep || options.trials || options.target_error ||
                       options.policy == Policy::kRandom;
  const int search_depth = options.effort == Effort::kQuick ? kQuickDepth : kSearchDepth;
  settings.depth =
      options.depth.value_or(settings.rolls_out || task == Task::kEvaluate ? 0 : search_depth);
  check_depth(settings.depth);
  settings.filter = options.filter.value_or(settings.rolls_out ? Filter::kWide : Filter::kNormal);
  if (options.policy == Policy::kRandom && settings.depth != 0) {
    throw InvalidArgument("random_policy_depth",
                          "the random policy does not look ahead: leave depth at 0");
  }
  if (!settings.rolls_out) {
    refuse_rollout_options(options);
    settings.short_rollouts = by_network && !options.depth && settings.depth == kSearchDepth;
    settings.seed = settings.short_rollouts ? options.seed : 0;
    return settings;
  }
  settings.variance_reduction = options.variance_reduction.value_or(by_network);
  settings.truncate = options.truncate.value_or(deep ? kDeepTruncation : 0);
  within(settings.truncate, 0, kLatestTruncation, "truncate");
  settings.contenders = options.contenders.value_or(0);
  within(settings.contenders, 0, kMostContenders, "contenders");
  settings.seed = options.seed;
  settings.target_error = options.target_error.value_or(0);
  const std::int64_t usual_trials = deep ? kDeepTrials : kDefaultTrials;
  settings.trials = options.trials.value_or(settings.target_error > 0 ? kMostTrials : usual_trials);
  settings.drop_beaten = options.drop_beaten.value_or(task == Task::kMoves && by_network);
  settings.opening = task == Task::kRollOut ? options.opening : std::nullopt;
  return settings;
}

}  // namespace nardy
