// The commands that judge a position.
#include <algorithm>
#include <map>

#include "commands/subject.hpp"
#include "engine/rolls.hpp"
#include "notation/plays.hpp"
#include "notation/view.hpp"
#include "rules/json_forms.hpp"

namespace nardy {
namespace {

constexpr int kUsualMostAway = 7;

/// For the commands whose search is at depth 0 unless the request says otherwise.
int depth_of(const Call& call, int usual = 0) {
  const int depth = options_from_json(call.fields).depth.value_or(usual);
  call.service.admit_depth(depth);
  return depth;
}

/// `evaluate`, `rollout`, `analyse` and `cube`.
class Judging final : public Work {
 public:
  Judging(const Call& call, Task task)
      : service_(&call.service),
        subject_(call),
        top_(call["top"].is_null() ? kMaxPlays : call["top"].integer(1, kMaxPlays, "top")),
        request_(request_of(call, task)),
        analysis_(call.service.engine(subject_.rules())->start(request_, call.execution)) {}

  [[nodiscard]] bool finished() const override { return analysis_.finished(); }
  void advance(const Execution& execution) override { analysis_.advance(execution); }
  [[nodiscard]] Progress progress() const override { return analysis_.progress(); }
  Analysis* analysis() override { return &analysis_; }

  [[nodiscard]] Json result() const override {
    Json fields = Json::object({{"stakes", to_json(request_.stakes)}});
    fields.update(
        std::visit([&](const auto& found) { return fields_of(found); }, analysis_.result()));
    return subject_.result(std::move(fields));
  }

 private:
  [[nodiscard]] Request request_of(const Call& call, Task task) const {
    Request request{.task = task,
                    .board = subject_.position().board,
                    .stakes = subject_.stakes(),
                    .options = call.service.options(task, call.fields)};
    if (task == Task::kCube && !request.stakes) {
      if (call.fields.find("stakes") != nullptr) {
        throw InvalidArgument("needs_stakes",
                              "a cube decision needs a cube: stakes cannot be null");
      }
      request.stakes.emplace();
    }
    if (task == Task::kMoves) {
      request.dice = subject_.roll().dice();
    }
    const Position& position = subject_.position();
    for (const Json& text : call["include"].items()) {
      const Play play = read_play(position, request.dice, text.string());
      request.included.push_back(position.after(play).board);
    }
    return request;
  }

  [[nodiscard]] Json warned(Json fields) const {
    if (request_.options.policy == Policy::kNetwork) {
      service_->warn(fields, subject_.rules());
    }
    return fields;
  }

  [[nodiscard]] Json fields_of(const Evaluation& evaluation) const {
    return warned(to_json(evaluation));
  }

  [[nodiscard]] Json fields_of(const CubeAnalysis& cube) const {
    return to_json(cube).set("evaluation", fields_of(cube.evaluation));
  }

  [[nodiscard]] Json fields_of(const std::vector<RankedMove>& moves) const {
    Json rows = Json::array();
    for (std::int64_t place = 0; place < std::ssize(moves); ++place) {
      const RankedMove& move = moves[place];
      if (place < top_ || std::ranges::count(request_.included, move.result) > 0) {
        Json row = Json::object({{"move", play_text(subject_.position(), move.play)}});
        subject_.add_aftermath(row.update(warned(to_json(move))), move.play);
        rows.push(std::move(row));
      }
    }
    return Json::object({{"dice", subject_.roll().json()}, {"moves", std::move(rows)}});
  }

  const Service* service_;
  Subject subject_;
  std::int64_t top_;
  Request request_;
  Analysis analysis_;
};

template <Task T>
Command judging(const char* name, const char* request, const char* result) {
  const auto start = [](const Call& call) -> std::unique_ptr<Work> {
    return std::make_unique<Judging>(call, T);
  };
  const auto pace = [](const Call& call) {
    const Settings settings = settings_for(T, call.service.options(T, call.fields));
    const bool is_wide = settings.depth == kSearchDepth && !call["filter"].is_null();
    const Pace search =
        settings.depth > kSearchDepth || is_wide ? Pace::kDeepSearch : Pace::kSearch;
    return settings.rolls_out ? Pace::kJob : search;
  };
  return {.name = name, .request = request, .result = result, .start = start, .pace = pace};
}

/// Of the commands that search many times.
Pace table_pace(const Call& call) {
  return depth_of(call) >= kSearchDepth ? Pace::kDeepSearch : Pace::kSearch;
}

Json row_json(const Position& position, const RollRow& row, std::optional<int> seat) {
  Json json = to_json(row);
  json.set("move", play_text(position, row.play));
  if (seat) {
    json.set("seen", seen_json(position, row.play, *seat));
  }
  return json;
}

Json rolls(const Call& call) {
  const Subject subject(call);
  const Position& position = subject.position();
  const std::optional<Stakes> stakes = subject.stakes();
  const auto engine = call.service.engine(position.rules);
  Json rows =
      Json::array_of(roll_table(*engine, position.board, stakes, depth_of(call), call.execution),
                     [&](const RollRow& row) { return row_json(position, row, subject.seat()); });
  return subject.result(Json::object({{"stakes", to_json(stakes)}, {"rolls", std::move(rows)}}));
}

Json compare(const Call& call) {
  const Subject subject(call);
  const Position& position = subject.position();
  const Throw roll = subject.roll();
  const std::optional<Stakes> stakes = subject.stakes();
  const std::optional<int> seat = subject.seat();
  const auto engine = call.service.engine(position.rules);

  Json names = Json::array();
  std::vector<Json::Array> tables;
  for (const Json& text : call["moves"].items()) {
    const Play play = read_play(position, roll.dice(), text.string());
    const Position after = position.after(play);
    names.push(play_text(position, play));
    Json::Array& table = tables.emplace_back();
    for (const RollRow& row :
         replies(*engine, after.board, stakes, depth_of(call), call.execution)) {
      table.push_back(row_json(after, row, seat ? std::optional(1 - *seat) : std::nullopt));
    }
  }
  Json rows = Json::array();
  for (int i = 0; i < kRollCount; ++i) {
    const Json& first = tables[0][i];
    const Json& second = tables[1][i];
    rows.push(Json::object({{"dice", first["dice"]},
                            {"gain", second["equity"].number() - first["equity"].number()},
                            {"first", first},
                            {"second", second}}));
  }
  return subject.result(Json::object({{"dice", roll.json()},
                                      {"stakes", to_json(stakes)},
                                      {"moves", std::move(names)},
                                      {"replies", std::move(rows)}}));
}

/// Only the cube and its owner are taken from the stakes.
Json scores(const Call& call) {
  const Subject subject(call);
  const Stakes held = subject.stakes().value_or(Stakes{});
  const int length =
      call["most_away"].is_null() ? kUsualMostAway : static_cast<int>(call["most_away"].integer());
  const auto engine = call.service.engine(subject.rules());
  Request request{.task = Task::kCube,
                  .board = subject.position().board,
                  .options = {.depth = depth_of(call, call.service.most_depth == 0 ? 0 : 1)}};
  std::map<std::pair<int, int>, Json> by_score;
  const auto decide = [&](int mine, int theirs) {
    call.execution.heartbeat(by_score.size());
    request.stakes = {.cube = held.cube,
                      .owner = held.owner,
                      .match_length = length,
                      .score = {length - mine, length - theirs}};
    Json row = to_json(std::get<CubeAnalysis>(engine->run(request, call.execution)));
    by_score[{mine, theirs}] = row.erase("evaluation").set("away", Json::array({mine, theirs}));
  };
  // Solving a bear-off at one score solves it at the opposite one too.
  for (int nearer = 2; nearer <= length; ++nearer) {
    decide(nearer, nearer);
    for (int farther = nearer + 1; farther <= length; ++farther) {
      decide(nearer, farther);
      decide(farther, nearer);
    }
  }
  Json rows = Json::array();
  for (auto& [score, row] : by_score) {
    rows.push(std::move(row));
  }
  return subject.result(Json::object({{"scores", std::move(rows)}}));
}

std::vector<Type> analysis_request_types() {
  constexpr const char* kEfforts = "'quick'|'normal'|'deep'";
  constexpr const char* kPolicies = "'network'|'greedy'|'random'";
  return {{"EvaluateRequest",
           "OnBoard",
           {{"stakes?", "Stakes|null", "Null is cubeless, even for an ID."}, {"depth?", "integer"}},
           "What a position is worth to the side on roll."},
          {"WithTrials",
           "EvaluateRequest",
           {{"trials?", "integer"},
            {"target_stderr?", "number"},
            {"seed?", "integer"},
            {"variance_reduction?", "boolean"},
            {"truncate?", "integer"},
            {"progress?", "boolean", "Lines that say how far the work has come."},
            {"partial?", "boolean", "Lines with the result of the trials so far."}}},
          {"AnalyseRequest",
           "WithTrials",
           {{"dice?", "1..6[2]|string"},
            {"effort?", kEfforts},
            {"filter?", "'normal'|'wide'|'none'"},
            {"include?", "string[]", "Moves to judge in full, however bad they look."},
            {"policy?", kPolicies},
            {"contenders?", "integer"},
            {"drop_beaten?", "boolean"},
            {"top?", "integer", "List only this many moves, and those of `include`."}},
           "Every legal move, best first, by search or by rollouts."},
          {"CubeRequest",
           "WithTrials",
           {{"effort?", kEfforts}},
           "Whether to double, and whether to take."},
          {"RolloutRequest",
           "WithTrials",
           {{"policy?", kPolicies},
            {"opening?", "'reroll'|'both_dice'", "The game begins here, under this rule."}},
           "A position played out many times."},
          {"RollsRequest",
           "EvaluateRequest",
           {},
           "The best play and the equity of each of the 21 rolls."},
          {"CompareRequest",
           "EvaluateRequest",
           {{"dice?", "1..6[2]|string"}, {"moves", "string[2]"}},
           "Two plays of a roll, by the opponent's 21 replies."},
          {"ScoresRequest",
           "EvaluateRequest",
           {{"most_away?", "2..15"}},
           "The cube decision at every score from 2 away to `most_away`."}};
}

std::vector<Type> analysis_result_types() {
  return {
      {"Evaluation",
       "",
       {{"equity", "number"},
        {"win", "number"},
        {"win_gammon", "number"},
        {"win_backgammon", "number"},
        {"lose_gammon", "number"},
        {"lose_backgammon", "number"},
        {"cubeless_equity", "number"},
        {"match_win", "number|null"},
        {"uncertainty", "number|null", "The likely error of `equity`; 0 if that is exact."},
        {"warning?", "string", "Why it should not be trusted."},
        {"warning_code?", "string"}}},
      {"Trials", "", {{"trials", "integer"}, {"stderr", "number|null"}}},
      {"RankedMove",
       "Evaluation Trials WithBoard",
       {{"move", "string"},
        {"loss", "number"},
        {"loss_stderr", "number|null"},
        {"loss_uncertainty", "number|null"},
        {"in_doubt", "boolean", "It may be the best move, and so may another."},
        {"depth", "integer"},
        {"seen?", "Seen"}}},
      {"CubeVerdict",
       "",
       {{"no_double", "number"},
        {"double_take", "number"},
        {"double_pass", "number"},
        {"should_double", "boolean"},
        {"should_take", "boolean"},
        {"should_beaver", "boolean"},
        {"too_good", "boolean"},
        {"available", "boolean"},
        {"trials", "integer"},
        {"no_double_stderr", "number|null"},
        {"double_take_stderr", "number|null"},
        {"uncertainty", "number|null", "The likely error of `no_double` and `double_take`."},
        {"in_doubt", "boolean", "The action or the answer may be wrong."}}},
      {"RollRow",
       "",
       {{"dice", "integer[2]"},
        {"move", "string"},
        {"equity", "number"},
        {"in_full", "boolean"},
        {"seen?", "Seen"}}},
      {"Replies",
       "",
       {{"dice", "integer[2]"}, {"gain", "number"}, {"first", "RollRow"}, {"second", "RollRow"}}},
      {"ScoreRow", "CubeVerdict", {{"away", "integer[2]"}}},
      {"AtStakes", "OfPosition", {{"stakes", "Stakes|null"}}},
      {"EvaluateResult", "AtStakes Evaluation", {}},
      {"RolloutResult", "AtStakes Evaluation Trials", {}},
      {"AnalyseResult", "AtStakes", {{"dice", "integer[2]"}, {"moves", "RankedMove[]"}}},
      {"CubeResult", "AtStakes CubeVerdict", {{"evaluation", "Evaluation"}}},
      {"RollsResult", "AtStakes", {{"rolls", "RollRow[]"}}},
      {"CompareResult",
       "AtStakes",
       {{"dice", "integer[2]"}, {"moves", "string[2]"}, {"replies", "Replies[]"}}},
      {"ScoresResult", "OfPosition", {{"scores", "ScoreRow[]"}}}};
}

}  // namespace

void add_analysis_commands(Table& table) {
  table.add(analysis_request_types());
  table.add(analysis_result_types());
  table.commands.insert(
      table.commands.end(),
      {judging<Task::kEvaluate>("evaluate", "EvaluateRequest", "EvaluateResult"),
       judging<Task::kMoves>("analyse", "AnalyseRequest", "AnalyseResult"),
       judging<Task::kCube>("cube", "CubeRequest", "CubeResult"),
       judging<Task::kRollOut>("rollout", "RolloutRequest", "RolloutResult"),
       {"rolls", "RollsRequest", "RollsResult", rolls, nullptr, table_pace},
       {"compare", "CompareRequest", "CompareResult", compare, nullptr, table_pace},
       {"scores", "ScoresRequest", "ScoresResult", scores, nullptr, table_pace}});
}

}  // namespace nardy
