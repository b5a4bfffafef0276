#include "review/page.hpp"

#include <cmath>

#include "notation/ids.hpp"
#include "notation/position_text.hpp"
#include "notation/text.hpp"
#include "notation/view.hpp"
#include "review/review_json.hpp"
#include "review/summary.hpp"
#include "rules/json_forms.hpp"
#include "support/terminal.hpp"

namespace nardy::review {
namespace {

constexpr std::array kTagsShown{"Event", "Round", "Site", "EventDate"};

Json thousandths(double chance) { return static_cast<std::int64_t>(std::rint(1000 * chance)); }

double rounded(double value, double scale = 1000) { return std::rint(scale * value) / scale; }

/// What to paste into another command to look at this decision again.
std::string situation_text(const Decision& decision) {
  if (decision.position.rules != Rules{.variant = Variant::kBackgammon}) {
    return position_text(decision.position);
  }
  return xgid_text({.position = decision.position,
                    .dice = decision.dice,
                    .stakes = decision.stakes,
                    .doubled = decision.kind == Kind::kTake});
}

Json shown_choice(const Choice& choice, Numbering numbers) {
  return Json::object(
      {{"name", choice.name},
       {"steps", steps_json(choice.play.value_or(Play::none()), numbers)},
       {"equity", rounded(choice.equity)},
       {"depth", choice.depth},
       {"trials", choice.trials},
       {"chances", Json::array({thousandths(choice.win), thousandths(choice.win_gammon),
                                thousandths(choice.lose_gammon)})}});
}

Json shown_equities(const Decision& decision) {
  Json equities = Json::object();
  for (const Choice& choice : decision.choices) {
    equities.set(choice.name, rounded(choice.equity));
  }
  return equities;
}

/// The decisions that the page steps through. A cube that was rightly held is shown with the next
/// play, not on its own.
Json shown_steps(const GameReview& game) {
  Json steps = Json::array();
  Json held;
  for (const Decision& decision : game.decisions) {
    if (decision.played.name == kNoDouble && !decision.grade()) {
      held = decision.counted ? shown_equities(decision) : Json();
    } else {
      steps.push(std::move(shown_step(decision).set("held", std::exchange(held, Json()))));
    }
  }
  return steps;
}

Json shown_game(const GameReview& game, int number) {
  const std::span<const GameReview> alone(&game, 1);
  return Json::object({{"number", number},
                       {"score", Json::array_of(game.score)},
                       {"crawford", game.crawford},
                       {"winner", game.winner},
                       {"points", game.points},
                       {"ending", named(game.ending, kEndingNames)},
                       {"pr", Json::array({totals_of(alone, 0).pr(), totals_of(alone, 1).pr()})},
                       {"steps", shown_steps(game)}});
}

}  // namespace

Json shown_totals(const Totals& totals) {
  return std::move(to_json(totals).erase("play_loss").erase("cube_loss"));
}

Json shown_match(const Review& review) {
  return Json::object({{"names", Json::array({shown_name(review, 0), shown_name(review, 1)})},
                       {"players", Json::array({shown_totals(totals_of(review.games, 0)),
                                                shown_totals(totals_of(review.games, 1))})},
                       {"rules", rules_text(review.rules)},
                       {"length", review.length},
                       {"score", Json::array_of(review.score)},
                       {"winner", review.winner},
                       {"cube_limit", review.cube_limit},
                       {"jacoby", review.jacoby},
                       {"beavers", review.beavers},
                       {"opening", named(review.opening, kOpeningNames)},
                       {"depth", review.depth},
                       {"deep", review.deep}});
}

Json shown_step(const Decision& decision) {
  const Numbering numbers = view_numbers(decision.position.rules, decision.on_roll);
  Json choices = Json::array();
  std::optional<std::size_t> played;
  for (const Choice& choice : decision.choices) {
    if (!decision.illegal && choice.name == decision.played.name) {
      played = choices.items().size();
    }
    choices.push(shown_choice(choice, numbers));
  }
  if (!played) {
    played = choices.items().size();
    choices.push(shown_choice(decision.played, numbers));
  }
  return Json::object({{"turn", decision.turn},
                       {"player", decision.player},
                       {"kind", kKindNames[static_cast<std::size_t>(decision.kind)]},
                       {"dice", dice_json(decision.dice)},
                       {"grade", named(decision.grade(), kGradeNames)},
                       {"in_doubt", decision.in_doubt},
                       {"illegal", decision.illegal},
                       {"position", position_text(decision.position)},
                       {"id", situation_text(decision)},
                       {"stakes", nardy::to_json(decision.stakes)},
                       {"view", view_json(decision.position, decision.on_roll)},
                       {"luck", decision.luck ? rounded(*decision.luck, 100) : Json()},
                       {"loss", rounded(decision.played.loss)},
                       {"played", played},
                       {"choices", std::move(choices)}});
}

Page page_of(const Review& review) {
  Json notes = Json::array();
  for (const char* const name : kTagsShown) {
    const Json& tag = review.tags[name];
    if (tag.is_string() && !consists_of(with_plain_spaces(tag.string()), " ")) {
      notes.push(printable(tag.string()));
    }
  }
  Json games = Json::array();
  for (std::size_t index = 0; index < review.games.size(); ++index) {
    games.push(shown_game(review.games[index], review.game_number(index)));
  }
  Json shown = shown_match(review);
  shown.set("notes", std::move(notes))
      .set("warnings", Json::array_of(review.warnings, printable))
      .set("games", std::move(games));
  return {.title = score_line(review, "–"),
          .data = Json::object({{"review", std::move(shown)}}),
          .text = summary_text(review, kMistakesShown)};
}

}  // namespace nardy::review
