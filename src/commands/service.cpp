#include "commands/service.hpp"

#include <algorithm>

#include "eval/network/network.hpp"

namespace nardy {
namespace {

void admit(const char* field, std::int64_t asked, std::optional<std::int64_t> most) {
  if (most && asked > *most) {
    throw Refused("too_much_work", "{field} must be at most {most} on this server",
                  {{"field", field}, {"most", *most}});
  }
}

}  // namespace

Json Service::rules_with(const Json& named) const {
  Json fields = rules;
  for (const auto& [name, value] : named.members()) {
    if (!value.is_null()) {
      fields.set(name, value);
    }
  }
  return fields;
}

Judgement Service::judgement(const Rules& played) const {
  const auto found = std::ranges::find(networks, played.variant, &Network::variant);
  return {.network = found == networks.end() ? nullptr : *found};
}

std::shared_ptr<const Engine> Service::engine(const Rules& played) const {
  return shared_engine(played, judgement(played));
}

void Service::warn(Json& result, const Rules& played) const {
  if (const auto own = judgement(played).network) {
    if (const std::optional<std::string> warning = warning_for(*own, played)) {
      result.set("warning", warning).set("warning_code", "untrained_rules");
    }
  }
}

int Service::usual_depth() const {
  return std::min(depth.value_or(kSearchDepth), most_depth.value_or(INT32_MAX));
}

Options Service::options(Task task, const Json& fields) const {
  Options options = options_from_json(fields);
  if (options.target_error && !options.trials) {
    options.trials = most_trials;
  }
  // With a depth it is a pure search, and without one it has the normal effort.
  const bool has_own_depth = depth || usual_depth() < kSearchDepth;
  if (has_own_depth && !options.depth && !options.effort && task != Task::kEvaluate &&
      !settings_for(task, options).rolls_out) {
    options.depth = usual_depth();
  }
  if (most_trials && *most_trials < kMostShortTrials &&
      settings_for(task, options).short_rollouts) {
    options.depth = kSearchDepth;
  }
  const Settings settings = settings_for(task, options);
  admit_depth(settings.depth);
  admit("trials", settings.trials, most_trials);
  return options;
}

void Service::admit_depth(int asked) const { admit("depth", asked, most_depth); }

void Service::admit_line(std::string_view line) const {
  if (longest_line && line.size() > *longest_line) {
    throw ParseError("line_too_long", "the line is longer than {most} bytes",
                     {{"most", *longest_line}});
  }
}

}  // namespace nardy
