#include "engine/results.hpp"

#include <cmath>

#include "engine/result_fields.hpp"

namespace nardy {
namespace {

struct ResultMembers {
  static constexpr std::size_t kMost = 20;

  ResultMembers() { members.reserve(kMost); }
  void operator()(const char* name, Json value) { members.emplace_back(name, std::move(value)); }

  Json::Object members;
};

}  // namespace

std::optional<double> uncertainty_of(const CubeAnalysis& cube) {
  const std::optional<double> hold = cube.no_double_uncertainty;
  const double take = cube.double_take_uncertainty.value_or(0);
  return hold ? std::optional(std::sqrt(((*hold * *hold) + (take * take)) / 2)) : std::nullopt;
}

Json to_json(const Evaluation& evaluation) {
  ResultMembers put;
  put_evaluation(evaluation, put);
  if (evaluation.error) {
    put_trials(evaluation, put);
  }
  return std::move(put.members);
}

Json to_json(const RankedMove& move) {
  ResultMembers put;
  put_evaluation(move.evaluation, put);
  put_ranking(move, put);
  return std::move(put.members);
}

Json to_json(const CubeAnalysis& cube) {
  ResultMembers put;
  put_advice(cube.advice, put);
  put("evaluation", to_json(cube.evaluation));
  put_errors(cube, put);
  return std::move(put.members);
}

}  // namespace nardy
