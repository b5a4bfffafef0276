#include "engine/request_batch.hpp"

#include <algorithm>

#include "engine/rollout_plan.hpp"
#include "notation/plays.hpp"
#include "notation/position_text.hpp"
#include "notation/stakes_text.hpp"
#include "rollout/duel.hpp"

namespace nardy {

void JobRequest::check() const {
  checked_settings(request);
  cube_info(request.stakes);
}

std::string JobRequest::name() const {
  const Position position{.rules = engine->rules(), .board = request.board};
  std::string name = position_text(position) + "; " + stakes_text(request.stakes);
  if (request.task == Task::kMoves) {
    name += "; " + roll_text(request.dice);
    for (const Play play : position.legal_plays(request.dice)) {
      if (std::ranges::count(request.included, position.after(play).board) > 0) {
        name += "; " + play_text(position, play);
      }
    }
  }
  return dice == 0 ? name : name + "; own dice " + std::to_string(dice);
}

RequestBatch::RequestBatch(const JobSpec& spec, const std::vector<Job>& jobs)
    : spec_(spec), trials_(jobs) {}

void RequestBatch::add(const JobRequest& asked, const Execution& execution) {
  const Request& request = asked.request;
  RolloutBatch::Entry entry{.job = trials_.job_under(asked.engine->rules()),
                            .stakes = stakes_of(request),
                            .dice = asked.dice};
  Row row;
  if (spec_.is_duel) {
    entry.candidates = {{.board = request.board},
                        {.board = request.board, .opponent_on_roll = true}};
  } else if (request.task == Task::kRollOut) {  // There may be millions, with nothing to plan.
    entry.candidates = {{.board = request.board}};
  } else if (const Analysis analysis = asked.engine->start(request, execution); analysis.plan()) {
    entry.candidates = analysis.plan()->candidates;
    row.contenders = analysis.plan()->contenders;
  }
  trials_.enter(std::move(entry));
  rows_.push_back(std::move(row));
}

void RequestBatch::restore(std::string name, std::span<const std::int64_t> sums) {
  const std::size_t last = rows_.size() - 1;
  saved_trials_[name] = trials_.merge(last, sums) ? trials_[last].totals().most_trials() : 0;
  rows_.at(last).name = std::move(name);
}

Json RequestBatch::unsaved() {
  Json pieces = Json::array();
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const std::int64_t played = trials_[i].totals().most_trials();
    if (std::int64_t& saved = saved_trials_[rows_[i].name]; played > saved) {
      saved = played;
      Json piece = Json::array({played, spec_.settings.target_error,
                                Json::array_of(trials_.sums(i, i + 1)), contenders(i)});
      pieces.push(Json::array({rows_[i].name, std::move(piece)}));
    }
  }
  return pieces;
}

Json RequestBatch::contenders(std::size_t i) const {
  if (!rows_.at(i).contenders) {
    return Json::array();
  }
  return Json::array_of(trials_.entry(i).candidates,
                        [](const Candidate& move) { return board_hex(move.board); });
}

std::pair<double, double> RequestBatch::progress() const {
  double done = 0;
  double total = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    done += static_cast<double>(trials_[i].totals().most_trials());
    total += static_cast<double>(expected_trials(trials_[i], spec_.settings));
  }
  if (spec_.sprt) {
    total = std::min(total, (2 * done) + kThrows);  // Nobody knows when a test will end.
  }
  const double games = spec_.is_duel ? 2 : 1;
  return {games * done, games * total};
}

std::vector<std::size_t> RequestBatch::take_finished(bool past_gaps) {
  std::vector<std::size_t> places;
  for (; taken_ < rows_.size(); ++taken_) {
    if (is_finished(taken_)) {
      places.push_back(taken_);
    } else if (!past_gaps) {
      break;
    }
  }
  return places;
}

Result RequestBatch::result(std::size_t i) const {
  if (!rows_.at(i).contenders && spec_.task == Task::kMoves) {
    return std::vector<RankedMove>();  // The game is over.
  }
  return rollout_result(spec_.task, rows_[i].contenders, trials_.job(i), trials_[i]);
}

Json RequestBatch::duel() const {
  constexpr double kErrorsIn95 = 1.96;
  const auto [games, points, win] = duel_result(trials_[0]);
  const double margin = kErrorsIn95 * points.error;
  return Json::object({{"games", games},
                       {"points", points.value},
                       {"stderr", points.error},
                       {"interval", Json::array({points.value - margin, points.value + margin})},
                       {"win", win},
                       {"accepted", spec_.sprt && is_finished(0) ? accepted(trials_[0], *spec_.sprt)
                                                                 : std::nullopt}});
}

bool RequestBatch::is_finished(std::size_t i) const {
  return next_round(trials_[i], spec_.stop_rule()).count == 0;
}

}  // namespace nardy
