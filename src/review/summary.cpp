#include "review/summary.hpp"

#include <algorithm>
#include <charconv>

#include "notation/plays.hpp"
#include "notation/position_text.hpp"
#include "notation/stakes_text.hpp"
#include "notation/text.hpp"
#include "rules/facts.hpp"
#include "support/terminal.hpp"

namespace nardy::review {
namespace {

constexpr std::size_t kLongestName = 40;

std::string fixed(double value, int decimals) {
  std::array<char, 64> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                       std::chars_format::fixed, decimals)
                             .ptr};
}

std::string rate(std::optional<double> pr) { return pr ? fixed(*pr, 1) : "-"; }

std::string with_sign(double equity) {
  const std::string size = fixed(equity < 0 ? -equity : equity, 3);
  return (equity < 0 && size != "0.000" ? "-" : "+") + size;
}

std::string cube_terms(const Review& review) {
  std::string terms = ", with the cube";
  if (review.cube_limit) {
    terms =
        review.cube_limit == 1 ? ", no cube" : ", cube up to " + std::to_string(*review.cube_limit);
  }
  return terms + (review.jacoby ? ", Jacoby rule" : "") + (review.beavers ? ", beavers" : "");
}

/// The game, and the terms that the match was judged under.
std::string heading(const Review& review) {
  const GameFacts& facts = facts_of(review.rules.variant);
  std::string text = facts.title;
  text[0] = static_cast<char>(text[0] - 'a' + 'A');
  const std::string rules = rules_text(review.rules);
  const std::vector<std::string_view> words = words_of(rules);
  for (const std::string_view option : std::span(words).subspan(1)) {
    text.append(", ").append(option);
  }
  text += review.length > 0 ? ", match to " + std::to_string(review.length) : ", money play";
  if (review.opening) {
    text += cube_terms(review);
    if (review.opening == OpeningRule::kReroll || !facts.opens_with_both_dice) {
      text.append(", opening ").append(kOpeningNames[static_cast<std::size_t>(*review.opening)]);
    }
  }
  text +=
      ", " + std::to_string(review.games.size()) + (review.games.size() == 1 ? " game" : " games");
  const auto is_broken = [](const GameReview& game) { return game.ending == Ending::kBrokenOff; };
  if (const auto broken = std::ranges::count_if(review.games, is_broken); broken > 0) {
    text += " (" + std::to_string(broken) + " judged only in part)";
  }
  return text + (review.length > 0 && !review.winner ? ", unfinished" : "");
}

std::string mistakes_text(const Review& review, std::span<const Decision* const> mistakes) {
  std::vector<TextRow> rows{{"game", "turn", "roll", "played", "best", "loss", ""}};
  for (const Decision* each : mistakes) {
    rows.push_back({std::to_string(review.game_number(each->game)), std::to_string(each->turn + 1),
                    each->dice ? roll_text(*each->dice) : "cube", each->played.name,
                    each->choices.front().name, fixed(each->played.loss, 3),
                    each->in_doubt ? "grade in doubt" : ""});
  }
  return table_text(rows, "rrlllrl");
}

}  // namespace

std::string shown_name(const Review& review, int seat) {
  const std::string plain = printable(review.players[seat]);
  const std::string_view shown = trimmed(plain);
  if (shown.empty()) {
    return "Player " + std::to_string(seat + 1);
  }
  if (length_of(shown) <= kLongestName) {
    return std::string(shown);
  }
  return std::string(first_characters(shown, kLongestName - 3)) + "...";
}

std::string score_line(const Review& review, std::string_view dash) {
  return shown_name(review, 0) + " " + std::to_string(review.score[0]) + std::string(dash) +
         std::to_string(review.score[1]) + " " + shown_name(review, 1);
}

void add_totals(PlayerTotals& players, const Review& review) {
  for (const int seat : {0, 1}) {
    const std::string name = shown_name(review, seat);
    const auto found = std::ranges::find(players, name, &PlayerTotals::value_type::first);
    (found != players.end() ? *found : players.emplace_back(name, Totals())).second +=
        totals_of(review.games, seat);
  }
}

std::string totals_text(const PlayerTotals& players) {
  std::vector<TextRow> rows{
      {"player", "PR", "checkers", "cube", "decisions", "errors", "blunders", "luck"}};
  for (const auto& [name, totals] : players) {
    rows.push_back({name, rate(totals.pr()), rate(totals.play_pr()), rate(totals.cube_pr()),
                    std::to_string(totals.plays + totals.cube_decisions),
                    std::to_string(totals.errors), std::to_string(totals.blunders),
                    with_sign(totals.luck)});
  }
  return table_text(rows, "lrrrrrrr");
}

std::string summary_text(const Review& review, std::size_t mistakes) {
  PlayerTotals players;
  for (const int seat : {0, 1}) {
    players.emplace_back(shown_name(review, seat), totals_of(review.games, seat));
  }
  std::string text = score_line(review, "-") + "\n" + heading(review) + "; depth " +
                     std::to_string(review.depth) + (review.deep ? ", then rollouts" : "") +
                     "\n\n" + totals_text(players);
  for (const int seat : {0, 1}) {
    const std::vector<const Decision*> worst = mistakes_of(review.games, seat, mistakes);
    if (!worst.empty()) {
      text += "\n\nWorst mistakes of " + players[seat].first + "\n" + mistakes_text(review, worst);
    }
  }
  return text;
}

Json mistake_rows(const Review& review, std::string_view file, bool cubes) {
  Json rows = Json::array();
  for (const GameReview& game : review.games) {
    for (const Decision& each : game.decisions) {
      if (!each.grade() || (each.kind != Kind::kPlay) != cubes) {
        continue;
      }
      std::string label = "game " + std::to_string(review.game_number(each.game)) + " turn " +
                          std::to_string(each.turn + 1) + " of " + printable(file) + ": " +
                          shown_name(review, each.player) + " lost " + fixed(each.played.loss, 3) +
                          " by " + each.played.name;
      // A spreadsheet that splits at semicolons would begin a cell after one.
      std::replace(label.begin(), label.end(), ';', ' ');
      Json cells = Json::array({position_text(each.position), stakes_text(each.stakes), label});
      if (each.dice) {
        cells.push(roll_text(*each.dice)).push(each.played.name);
      }
      cells.push(job_name(review.depth, review.deep));
      rows.push(Json::array({each.played.loss, std::move(cells)}));
    }
  }
  return rows;
}

}  // namespace nardy::review
