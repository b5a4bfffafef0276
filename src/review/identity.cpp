#include "review/identity.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/weights/sha256.hpp"
#include "notation/plays.hpp"
#include "notation/text.hpp"

namespace nardy::review {
namespace {

constexpr std::int64_t kPlayDigits = 5;
constexpr std::int64_t kPairDigits = 16;
constexpr int kPlaysForASlip = 10;  // A game may have one typo, and another for each ten plays.

// The shared plays that prove two records to be of one match.
constexpr int kProof = 10;         // By chance, that happens once in 10^13.
constexpr int kProofForAPair = 4;  // With the same players and date.

/// Reads 2025-3-1, with any of "-./", or 1.3.2025. It gives the ISO form, valid or not.
std::optional<std::string> take_date(Scanner& text) {
  for (const bool year_first : {true, false}) {
    Scanner ahead = text;
    const auto next_part = [&](std::size_t most) {
      return ahead.take_one_of(year_first ? "-./" : ".") ? ahead.take_run(kDigits, most) : "";
    };
    const std::string_view first = ahead.take_run(kDigits, year_first ? 4 : 2);
    const std::string_view month = next_part(2);
    const std::string_view last = next_part(year_first ? 2 : 4);
    const std::string_view day = year_first ? last : first;
    std::string date(year_first ? first : last);
    if (date.size() == 4 && !month.empty() && !day.empty()) {
      text = ahead;
      for (const std::string_view part : {month, day}) {
        date.append(part.size() == 1 ? "-0" : "-").append(part);
      }
      return date;
    }
  }
  return std::nullopt;
}

bool is_in_calendar(std::string_view date) {
  const int year = number_of(date.substr(0, 4), 4).value_or(0);
  const int month = number_of(date.substr(5, 2), 2).value_or(0);
  const int day = number_of(date.substr(8, 2), 2).value_or(0);
  const bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  const std::array days{31, is_leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  return year > 0 && month >= 1 && month <= 12 && day >= 1 && day <= days[month - 1];
}

std::string pair_digest(std::array<std::string, 2> names) {
  for (std::string& name : names) {
    const std::string plain = with_plain_spaces(name);
    name.clear();
    for (const std::string_view word : words_of(plain)) {
      name.append(word).append(" ");
    }
  }
  const auto [first, second] = std::minmax(names[0], names[1]);
  return sha256(first + "\n" + second).substr(0, kPairDigits);
}

/// Lost turns are left out, as in some records, and so is a play that breaks a game off.
std::string digests_of(const GameReview& game) {
  std::string digests;
  bool ends_illegally = false;
  for (const Decision& each : game.decisions) {
    if (!each.dice) {
      continue;
    }
    ends_illegally = !each.played.play;
    if (each.played.play != Play::none()) {
      std::string text = roll_text(*each.dice) + each.played.name;
      std::erase(text, '*');
      digests += sha256(std::move(text)).substr(0, kPlayDigits);
    }
  }
  if (ends_illegally && game.ending == Ending::kBrokenOff) {
    digests.resize(digests.size() - kPlayDigits);
  }
  return digests;
}

/// How many items two sorted lists have in common.
std::int64_t count_shared(const auto& first, const auto& second) {
  std::int64_t shared = 0;
  for (auto one = first.begin(), other = second.begin();
       one != first.end() && other != second.end();) {
    const int order = one->compare(*other);
    shared += order == 0 ? 1 : 0;
    one += order <= 0 ? 1 : 0;
    other += order >= 0 ? 1 : 0;
  }
  return shared;
}

}  // namespace

std::optional<std::string> date_of(const Review& record, std::string_view file) {
  const Json& tag = record.tags["EventDate"];
  for (const std::string_view text : {tag.is_string() ? tag.string() : std::string_view(), file}) {
    for (Scanner scanner(text); !scanner.done();) {
      std::optional<std::string> date = take_date(scanner);
      if (!date) {
        scanner = Scanner(scanner.rest().substr(1));
      } else if (is_in_calendar(*date)) {
        return date;
      }
    }
  }
  return std::nullopt;
}

std::int64_t Identity::Plays::count() const { return std::ssize(digests) / kPlayDigits; }

std::vector<std::string_view> Identity::Plays::runs(std::int64_t plays, int length) const {
  std::vector<std::string_view> found;
  for (std::int64_t start = 0; start + length <= std::min(plays, count()); start += length) {
    found.push_back(std::string_view(digests).substr(kPlayDigits * start, kPlayDigits * length));
  }
  std::sort(found.begin(), found.end());
  return found;
}

/// Order is ignored, since a missing line shifts the rest. A game cannot go on after its end.
Identity::Agreement Identity::Plays::agreement(const Plays& other) const {
  const Plays& shorter = count() <= other.count() ? *this : other;
  const Plays& longer = count() <= other.count() ? other : *this;
  const std::int64_t shared =
      count_shared(shorter.runs(shorter.count(), 1), longer.runs(shorter.count() + 2, 1));
  return {.plays = shared, .slips = (shorter.finished ? longer : shorter).count() - shared};
}

Identity::Identity(const Review& record, std::array<std::string, 2> names, std::string_view file)
    : pair_(pair_digest(std::move(names))), date_(date_of(record, file)) {
  for (std::size_t index = 0; index < record.games.size(); ++index) {
    const GameReview& game = record.games[index];
    games_[record.game_number(index)] = {
        .digests = digests_of(game), .finished = game.ending && game.ending != Ending::kBrokenOff};
    for (const Decision& each : game.decisions) {
      illegal_plays_ += each.dice && !each.played.play ? 1 : 0;
    }
  }
  list_openings();
}

Identity::Identity(const Json& stored)
    : pair_(stored["pair"].string()), illegal_plays_(stored["illegal"].integer(0, INT32_MAX)) {
  if (!stored["date"].is_null()) {
    date_ = stored["date"].string();
  }
  for (const Json& game : stored["games"].items()) {
    games_[game["number"].integer(0, INT32_MAX)] = {.digests = game["plays"].string(),
                                                    .finished = game["finished"].boolean()};
  }
  list_openings();
}

Json Identity::to_json() const {
  Json games = Json::array();
  for (const auto& [number, game] : games_) {
    games.push(
        Json::object({{"number", number}, {"plays", game.digests}, {"finished", game.finished}}));
  }
  return Json::object(
      {{"pair", pair_}, {"date", date_}, {"illegal", illegal_plays_}, {"games", std::move(games)}});
}

void Identity::list_openings() {
  for (const auto& [number, game] : games_) {
    for (const std::string_view run : game.runs(12, 3)) {
      openings_.emplace_back(run);
    }
  }
  std::sort(openings_.begin(), openings_.end());
}

std::int64_t Identity::plays() const {
  std::int64_t plays = 0;
  for (const auto& [number, game] : games_) {
    plays += game.count();
  }
  return plays;
}

/// Over the games that both hold. Nothing agrees if any game differs by more than slips.
Identity::Agreement Identity::agreement(const Identity& other, std::int64_t shift) const {
  Agreement all;
  for (const auto& [number, game] : games_) {
    if (const auto theirs = other.games_.find(number + shift); theirs != other.games_.end()) {
      const auto [plays, slips] = game.agreement(theirs->second);
      if (slips > 1 + (plays / kPlaysForASlip)) {
        return {.plays = 0, .slips = slips};
      }
      all = {.plays = all.plays + plays, .slips = all.slips + slips};
    }
  }
  return all;
}

std::optional<std::int64_t> Identity::shift_to(const Identity& other) const {
  const bool is_same_pair =
      pair_ == other.pair_ && (date_ == other.date_ || !date_ || !other.date_);
  if (!is_same_pair && count_shared(openings_, other.openings_) == 0) {
    return std::nullopt;
  }
  if (games_.empty() || other.games_.empty()) {
    return 0;
  }
  // A part that was saved alone may number its games from 1.
  const std::int64_t own_first = games_.begin()->first;
  const std::int64_t their_first = other.games_.begin()->first;
  std::vector<std::int64_t> shifts{0};
  for (const auto& [number, game] : other.games_) {
    shifts.push_back(number - own_first);
  }
  for (const auto& [number, game] : games_) {
    shifts.push_back(their_first - number);
  }
  std::sort(shifts.begin(), shifts.end(), [](std::int64_t first, std::int64_t second) {
    return std::pair(std::abs(first), -first) < std::pair(std::abs(second), -second);
  });
  for (const std::int64_t shift : shifts) {
    const auto [plays, slips] = agreement(other, shift);
    const bool is_exact = shift == 0 && slips == 0 && own_first == their_first;
    if (is_same_pair ? plays >= kProofForAPair || is_exact : plays >= kProof) {
      return shift;
    }
  }
  return std::nullopt;
}

bool Identity::is_same_match(const Identity& other) const { return shift_to(other).has_value(); }

bool Identity::covers(const Identity& other) const {
  const std::optional<std::int64_t> shift = shift_to(other);
  if (!shift) {
    return false;
  }
  for (const auto& [number, game] : other.games_) {
    const auto own = games_.find(number - *shift);
    if (own == games_.end() ||
        (!own->second.finished && (game.finished || own->second.count() < game.count()))) {
      return false;
    }
  }
  return true;
}

std::int64_t Identity::lead_over(const Identity& other) const {
  const bool is_as_full = covers(other);
  if (is_as_full != other.covers(*this)) {
    return is_as_full ? 1 : -1;
  }
  return is_as_full ? other.illegal_plays_ - illegal_plays_ : plays() - other.plays();
}

}  // namespace nardy::review
