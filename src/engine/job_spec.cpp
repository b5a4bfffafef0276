#include "engine/job_spec.hpp"

#include <cmath>

#include "engine/jobs.hpp"
#include "rules/json_forms.hpp"

namespace nardy {
namespace {

constexpr std::int64_t kUsualGames = 2000;
constexpr std::int64_t kUsualMatches = 200;

std::optional<Sprt> sprt_in(const Json& value) {
  if (value.is_null()) {
    return std::nullopt;
  }
  const std::span leads = value.items();
  const auto is_lead = [](const Json& lead) {
    return lead.is_number() && std::isfinite(lead.number());
  };
  if (leads.size() != 2 || !is_lead(leads[0]) || !is_lead(leads[1]) ||
      leads[0].number() >= leads[1].number()) {
    throw InvalidArgument("invalid_argument",
                          "sprt must be a low and a high lead, such as (0, 0.02), not {value}",
                          {{"value", value.shown()}});
  }
  return Sprt{.low = leads[0].number(), .high = leads[1].number()};
}

std::int64_t duel_pairs(const Json& fields) {
  const Stakes stakes = stakes_from_json(fields["stakes"]);
  if (stakes.cube != 1 || stakes.owner != Owner::kNobody || stakes.crawford ||
      stakes.score != Stakes{}.score) {
    throw InvalidArgument("invalid_argument",
                          "a duel begins at 0-0, with the cube in the middle at 1");
  }
  std::int64_t games = stakes.match_length > 0 ? kUsualMatches : kUsualGames;
  if (!fields["games"].is_null()) {
    games = fields["games"].integer(1, kMostTrials, "games");
  } else if (!fields["sprt"].is_null()) {
    games = kMostTrials;
  }
  return (games + 1) / 2;
}

}  // namespace

JobSpec::JobSpec(const Json& fields) : options(options_from_json(fields)) {
  const std::size_t named = fields["task"].choice(kJobNames, "task");
  is_duel = named == kJobNames.size() - 1;
  if (is_duel) {
    options.trials = duel_pairs(fields);
    sprt = sprt_in(fields["sprt"]);
  } else {
    task = static_cast<Task>(named);
  }
  shared_dice = fields["shared_dice"].is_null() || fields["shared_dice"].boolean("shared_dice");
  settings = settings_for(task, options);
}

StopRule JobSpec::stop_rule() const {
  StopRule rule = nardy::stop_rule(settings);
  rule.sprt = sprt;
  return rule;
}

Job JobSpec::job(const Engine& engine, std::span<const Player> players) const {
  if (players.size() != 2) {
    return rollout_job(engine.rules(), settings, engine.model());
  }
  return make_job(engine.rules(), settings, players[0], players[1],
                  needs_judge(settings, true) ? std::optional(engine.model()) : std::nullopt);
}

Json JobSpec::to_json() const {
  // Journals hold these names, and the `job` column of results is a digest of them in this order.
  Json method =
      Json::object({{"task", is_duel ? kJobNames.back() : kJobNames[static_cast<int>(task)]},
                    {"policy", kPolicyNames[static_cast<int>(settings.policy)]},
                    {"depth", settings.depth},
                    {"rolls_out", settings.rolls_out},
                    {"short_rollouts", settings.short_rollouts},
                    {"filter", static_cast<int>(settings.filter)},
                    {"contenders", settings.contenders},
                    {"drop_beaten", settings.drop_beaten},
                    {"seed", settings.seed},
                    {"variance_reduction", settings.variance_reduction},
                    {"truncate", settings.truncate},
                    {"shared_dice", shared_dice}});
  if (settings.opening) {
    method.set("opening", kOpeningNames[static_cast<int>(*settings.opening)]);
  }
  if (sprt) {
    method.set("sprt", Json::array({sprt->low, sprt->high}));
  }
  return Json::object({{"method", std::move(method)},
                       {"trials", settings.trials},
                       {"target_stderr", settings.target_error},
                       {"usual", kSizeNames[settings.large_network ? 1 : 0]},
                       {"needs_judge", needs_judge(settings, is_duel)}});
}

}  // namespace nardy
