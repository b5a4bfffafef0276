// The `review` command.
#include "commands/table.hpp"
#include "play/match_json.hpp"
#include "review/review_json.hpp"
#include "review/reviewer.hpp"
#include "review/summary.hpp"

namespace nardy {
namespace {

using review::Reviewer;

constexpr std::array kTerms{"rules", "cube", "jacoby", "length", "opening"};

bool is_review(const Json& record) {
  return record["format"].is_string() && record["format"].string() == review::kFormat;
}

review::Method method_of(const Call& call, const Rules& rules) {
  const review::Method method = review::method_for(call.service.options(Task::kMoves, call.fields),
                                                   call.service.judgement(rules));
  call.service.admit_depth(method.depth);
  return method;
}

Reviewer reviewer_for(const Call& call) {
  if (!call["file"].is_null()) {
    throw InvalidArgument("needs_converting",
                          "only nardy's Python package reads match files: give a `record`");
  }
  const Json& record = call["record"];
  if (record.is_null()) {
    throw InvalidArgument("needs_record", "review needs one of the fields 'record' and 'file'");
  }
  if (!is_review(record)) {
    const Match match = match_from_json(record, Faults::kWarn, call.fields);
    return {match, method_of(call, match.rules())};
  }
  for (const char* term : kTerms) {
    if (!call[term].is_null()) {
      throw InvalidArgument("review_keeps_terms",
                            "a review keeps its terms: to change {field}, give the match",
                            {{"field", term}});
    }
  }
  review::Review stored = review::review_from_json(record);
  const review::Method method = method_of(call, stored.rules);
  return {std::move(stored), method};
}

class Reviewing final : public Work {
 public:
  explicit Reviewing(const Call& call)
      : adds_summary_(call.flag("summary")), reviewer_(reviewer_for(call)) {}

  [[nodiscard]] bool finished() const override { return reviewer_.finished(); }
  void advance(const Execution& execution) override {
    begun_at_ = progress().done;
    reviewer_.advance(execution);
  }
  [[nodiscard]] Progress progress() const override { return reviewer_.progress(); }
  [[nodiscard]] bool has_news() const override {
    return reviewer_.is_between_games() && progress().done > begun_at_;
  }

  [[nodiscard]] Json result() const override {
    const review::Review judged = reviewer_.so_far();
    Json result = to_json(judged);
    if (adds_summary_) {
      result.set("summary", summary_text(judged, review::kMistakesShown));
    }
    return result;
  }

 private:
  bool adds_summary_;
  Reviewer reviewer_;
  std::int64_t begun_at_ = 0;  ///< The progress before the last round.
};

std::vector<Type> types() {
  constexpr const char* kKinds = "'play'|'double'|'take'";
  constexpr const char* kSeatOrNone = "0..1|null";
  return {
      {"ReviewRequest",
       "Request",
       {{"record?", "object", "A match as `game` gives it, or a review to open or to settle."},
        {"file?", "string", "The Base64 of a match file in any form, where Python carries this."},
        {"encoding?", "string", "Of `file`, if it is text that is not UTF-8."},
        {"rules?", "Rules"},
        {"cube?", "boolean", "Whether the cube was in use."},
        {"jacoby?", "boolean"},
        {"length?", "integer", "0 for money play."},
        {"opening?", "'reroll'|'both_dice'"},
        {"effort?", "'quick'|'normal'|'deep'"},
        {"depth?", "integer"},
        {"progress?", "boolean", "Lines that say how far the work has come."},
        {"partial?", "boolean", "Lines with the review of the games that are judged so far."},
        {"summary?", "boolean", "Adds the review as text for a terminal."}},
       "Every decision of a match, judged."},
      {"Choice",
       "",
       {{"name", "string", "A play, or no double, double, take, drop or beaver."},
        {"equity", "number"},
        {"loss", "number"},
        {"depth", "integer"},
        {"win", "number"},
        {"win_gammon", "number"},
        {"lose_gammon", "number"},
        {"trials", "integer"}},
       "One way to decide, valued for the player who decides."},
      {"Mistake",
       "",
       {{"game", "integer"},
        {"turn", "integer"},
        {"kind", kKinds},
        {"loss", "number"},
        {"grade", "'error'|'blunder'|null"}}},
      {"Decision",
       "Mistake",
       {{"player", "0..1"},
        {"on_roll", "0..1", "The seat whose view `position` and `stakes` give."},
        {"dice", "integer[2]|null"},
        {"counted", "boolean", "Whether it enters the error rate."},
        {"luck", "number|null"},
        {"illegal", "string|null", "The rule that the play broke."},
        {"weight", "number"},
        {"uncertainty?", "number", "The likely error of `loss`. Old reviews lack it."},
        {"in_doubt?", "boolean", "It may deserve another grade."},
        {"phase", "'opening'|'middle'|'block'|'race'|'bear_off'"},
        {"position", "string"},
        {"stakes", "Stakes"},
        {"played", "Choice"},
        {"best", "Choice"},
        {"choices", "Choice[]", "The best few, with `played` unless it is illegal."}}},
      {"PlayerTotals",
       "",
       {{"name", "string"},
        {"pr", "number|null"},
        {"play_pr", "number|null"},
        {"cube_pr", "number|null"},
        {"plays", "integer"},
        {"play_loss", "number"},
        {"cube_decisions", "integer"},
        {"cube_loss", "number"},
        {"errors", "integer"},
        {"blunders", "integer"},
        {"luck", "number"}}},
      {"PlayerReview", "PlayerTotals", {{"mistakes", "Mistake[]", "Worst first."}}},
      {"GameReview",
       "",
       {{"score", "integer[2]", "Before the game."},
        {"crawford", "boolean"},
        {"winner", kSeatOrNone},
        {"points", "integer"},
        {"ending", "'bear_off'|'drop'|'resignation'|'broken_off'|null"},
        {"number", "integer|null"},
        {"players", "PlayerTotals[2]"},
        {"decisions", "Decision[]"}}},
      {"ReviewResult",
       "",
       {{"format", "'nardy-review'"},
        {"version", "integer"},
        {"depth", "integer"},
        {"length", "integer"},
        {"score", "integer[2]"},
        {"winner", kSeatOrNone},
        {"warnings", "string[]"},
        {"cube_limit", "integer|null"},
        {"jacoby", "boolean"},
        {"beavers", "boolean"},
        {"opening", "'reroll'|'both_dice'|null"},
        {"deep", "boolean"},
        {"network", "string|null"},
        {"fingerprint", "string|null"},
        {"rules", "string"},
        {"tags", "object"},
        {"players", "PlayerReview[2]"},
        {"games", "GameReview[]"},
        {"summary?", "string"}}}};
}

}  // namespace

void add_review_command(Table& table) {
  table.add(types());
  table.commands.push_back({.name = "review",
                            .request = "ReviewRequest",
                            .result = "ReviewResult",
                            .start = [](const Call& call) -> std::unique_ptr<Work> {
                              return std::make_unique<Reviewing>(call);
                            },
                            .pace = [](const Call&) { return Pace::kJob; },
                            .carries_record = true});
}

}  // namespace nardy
