#include "review/catalogue.hpp"

#include <algorithm>
#include <tuple>

#include "notation/text.hpp"
#include "review/review_json.hpp"
#include "review/summary.hpp"
#include "rules/json_forms.hpp"
#include "support/blake2b.hpp"
#include "support/error.hpp"
#include "support/release.hpp"
#include "support/terminal.hpp"
#include "support/utf8.hpp"

namespace nardy::review {
namespace {

constexpr std::size_t kWorstShown = 12;  // For each player.

// The stored form. Every run reads and writes all of it, so it has lists in place of objects.

std::string head_of(std::string_view body) {
  return std::string("nardy season 1, of release ") + kRelease + ", checksum " +
         std::to_string(blake2b_64(body));
}

std::span<const Json> exactly(std::size_t count, const Json& list) {
  within(std::ssize(list.items()), count, count, "the length of a list");
  return list.items();
}

KeptReview::Stamp stamp_from(const Json& stamp) {
  return {exactly(2, stamp)[0].integer(), exactly(2, stamp)[1].integer()};
}

Json stored_seat(const KeptReview::Seat& seat) {
  const auto sums = [](const Totals& each) {
    return Json::array({each.plays, each.play_loss, each.cube_decisions, each.cube_loss,
                        each.errors, each.blunders, each.luck});
  };
  const auto mistake = [](const KeptReview::Mistake& each) {
    return Json::array({each.loss, each.card});
  };
  return Json::array(
      {seat.name, Json::array_of(seat.phases, sums), Json::array_of(seat.worst, mistake)});
}

KeptReview::Seat seat_from(const Json& stored) {
  const std::span<const Json> parts = exactly(3, stored);
  KeptReview::Seat seat{.name = parts[0].string()};
  for (std::size_t phase = 0; phase < seat.phases.size(); ++phase) {
    const std::span<const Json> sums = exactly(7, exactly(seat.phases.size(), parts[1])[phase]);
    const auto count = [&](int at) { return sums[at].integer(0, INT32_MAX); };
    seat.phases[phase] = {count(0), sums[1].number(), count(2),        sums[3].number(),
                          count(4), count(5),         sums[6].number()};
  }
  for (const Json& each : parts[2].items()) {
    seat.worst.push_back({exactly(2, each)[0].number(), exactly(2, each)[1].string()});
  }
  return seat;
}

Json stored_review(const KeptReview& kept) {
  return Json::array({kept.name, kept.identity.to_json(), kept.options, Json::array_of(kept.stamp),
                      kept.shown, stored_seat(kept.seats[0]), stored_seat(kept.seats[1]),
                      Json::array_of(kept.beaten_by)});
}

KeptReview kept_from(const Json& stored) {
  const std::span<const Json> parts = exactly(8, stored);
  KeptReview kept{.name = parts[0].string(),
                  .identity = Identity(parts[1]),
                  .options = parts[2].is_object() ? parts[2] : Json::object(),
                  .stamp = stamp_from(parts[3]),
                  .shown = parts[4],
                  .seats = {seat_from(parts[5]), seat_from(parts[6])}};
  for (const Json& name : parts[7].items()) {
    kept.beaten_by.push_back(name.string());
  }
  return kept;
}

Json options_of(const Review& review) {
  Json options = nardy::to_json(review.rules);
  options.set("length", review.length);
  if (review.opening) {
    options.set("opening", named(review.opening, kOpeningNames));
  }
  if (review.cube_limit == 1) {
    options.set("cube", false);
  } else if (review.jacoby) {
    options.set("jacoby", true);
  }
  return options;
}

/// A file's name as a link. Python holds each byte of a name that is not UTF-8 as a lone surrogate.
std::string address_of(std::string_view name) {
  std::string bytes;
  while (!name.empty()) {
    const char32_t point = take_code_point(name).value_or(kReplacement);
    if (point >= 0xDC80 && point <= 0xDCFF) {
      bytes += static_cast<char>(point & 0xFF);
    } else {
      append_code_point(bytes, point);
    }
  }
  std::string address;
  for (const char byte : bytes) {
    constexpr std::string_view kHex = "0123456789ABCDEF";
    const std::string letter(1, byte);
    const bool is_plain = consists_of(lowered(letter), "abcdefghijklmnopqrstuvwxyz0123456789-_.");
    address += is_plain ? letter : std::string{'%', kHex[(byte >> 4) & 15], kHex[byte & 15]};
  }
  return address;
}

KeptReview::Seat seat_in(const Review& review, int seat) {
  KeptReview::Seat own{.name = shown_name(review, seat)};
  for (const GameReview& game : review.games) {
    for (const Decision& each : game.decisions) {
      if (each.player == seat) {
        own.phases[static_cast<std::size_t>(phase_of(each.position, each.turn))].add(each);
      }
    }
  }
  for (const Decision* each : mistakes_of(review.games, seat, kWorstShown)) {
    Json step = shown_step(*each);
    step.set("game", each->game).set("number", review.game_number(each->game));
    own.worst.push_back({each->played.loss, step.dump()});
  }
  return own;
}

/// The reviews that count, by their dates, and then those without one.
std::vector<KeptReview*> in_order_of_play(std::vector<KeptReview>& reviews) {
  std::vector<KeptReview*> matches;
  for (KeptReview& kept : reviews) {
    if (kept.beaten_by.empty()) {
      matches.push_back(&kept);
    }
  }
  std::sort(matches.begin(), matches.end(), [](const KeptReview* one, const KeptReview* other) {
    const std::string first = one->identity.date().value_or("undated");
    const std::string second = other->identity.date().value_or("undated");
    return first != second ? first < second : one->name < other->name;
  });
  return matches;
}

/// One player's season.
struct Career {
  struct Mistake {
    std::size_t match;
    KeptReview::Mistake* kept;
  };

  /// Keeps the worst few in order, and empties the card of the one that falls out.
  void add(Mistake mistake) {
    const auto is_less = [&](const Mistake& each) { return each.kept->loss < mistake.kept->loss; };
    worst.insert(std::find_if(worst.begin(), worst.end(), is_less), mistake);
    if (worst.size() > kWorstShown) {
      worst.back().kept->card.clear();
      worst.pop_back();
    }
  }

  std::string name;
  std::array<Totals, kPhaseNames.size()> phases{};
  std::vector<Mistake> worst{};
};

std::vector<Career> careers_in(const std::vector<KeptReview*>& matches) {
  std::vector<Career> careers;
  for (std::size_t match = 0; match < matches.size(); ++match) {
    for (KeptReview::Seat& seat : matches[match]->seats) {
      const auto found = std::ranges::find(careers, seat.name, &Career::name);
      Career& career = found != careers.end() ? *found : careers.emplace_back(Career{seat.name});
      for (std::size_t phase = 0; phase < seat.phases.size(); ++phase) {
        career.phases[phase] += seat.phases[phase];
      }
      for (KeptReview::Mistake& mistake : seat.worst) {
        career.add({match, &mistake});
      }
    }
  }
  return careers;
}

}  // namespace

Json KeptReview::options_with(const Json& given) const {
  const auto is_match = [](const Json& each) {
    return each["length"].is_number() && each["length"].number() != 0;
  };
  const Json usual = nardy::to_json(Rules{});
  const Json& game = (options["game"].is_null() ? usual : options)["game"];
  Json merged = options;
  if (!given["game"].is_null() && given["game"].dump() != game.dump()) {
    for (const Json::Member& option : usual.members()) {
      merged.erase(option.name);
    }
  }
  // The Jacoby rule belongs to money play.
  if (is_match(given)) {
    merged.erase("jacoby");
  }
  if (given["jacoby"].is_bool() && given["jacoby"].boolean() && is_match(options)) {
    merged.erase("length");
  }
  return std::move(merged.update(given));
}

Catalogue::Catalogue(std::string_view text) {
  const std::size_t end = text.find('\n');
  if (end == text.npos || text.substr(0, end) != head_of(text.substr(end + 1))) {
    return;
  }
  try {
    const Json stored = Json::parse(text.substr(end + 1), SIZE_MAX);
    for (const Json& each : stored.items()) {
      reviews_.push_back(kept_from(each));
    }
  } catch (const Error&) {
    reviews_.clear();
  }
}

std::string Catalogue::text() const {
  const std::string body = Json::array_of(reviews_, stored_review).dump();
  return head_of(body) + "\n" + body;
}

std::vector<std::string> Catalogue::outdated(const Json& stamps) {
  std::map<std::string, KeptReview::Stamp> files;
  for (const auto& [name, stamp] : stamps.members()) {
    files[name] = stamp_from(stamp);
  }
  std::vector<std::string> names;
  for (const KeptReview& kept : reviews_) {
    if (const auto file = files.find(kept.name); file == files.end()) {
      names.push_back(kept.name);
    } else if (file->second == kept.stamp) {
      files.erase(file);
    }
  }
  for (const std::string& gone : std::exchange(names, {})) {
    forget(gone);
  }
  for (const auto& [name, stamp] : files) {
    names.push_back(name);
  }
  return names;
}

void Catalogue::forget(const std::string& name) {
  std::erase_if(reviews_, [&](const KeptReview& kept) { return kept.name == name; });
  for (KeptReview& kept : reviews_) {
    std::erase(kept.beaten_by, name);
  }
}

void Catalogue::enter(const std::string& name, const Review& review, Identity identity,
                      std::string_view file, const Json& options, const Json& stamp) {
  KeptReview own{.name = name,
                 .identity = std::move(identity),
                 .options = options.is_object() ? options : options_of(review),
                 .stamp = stamp_from(stamp),
                 .shown = shown_match(review),
                 .seats = {seat_in(review, 0), seat_in(review, 1)}};
  own.shown.set("file", printable(file))
      .set("page", address_of(name + ".html"))
      .set("date", own.identity.date());
  forget(name);
  for (KeptReview& twin : reviews_) {
    if (twin.identity.is_same_match(own.identity)) {
      // The better record counts, or else the later review.
      const std::int64_t lead = own.identity.lead_over(twin.identity);
      if (lead != 0 ? lead > 0 : std::tie(own.stamp, name) > std::tie(twin.stamp, twin.name)) {
        twin.beaten_by.push_back(name);
      } else {
        own.beaten_by.push_back(twin.name);
      }
    }
  }
  reviews_.push_back(std::move(own));
}

const KeptReview* Catalogue::best_of(const Identity& identity) const {
  const KeptReview* first = nullptr;
  for (const KeptReview& kept : reviews_) {
    if (kept.identity.is_same_match(identity)) {
      if (kept.beaten_by.empty()) {
        return &kept;
      }
      first = first != nullptr ? first : &kept;
    }
  }
  return first;
}

std::vector<std::string> Catalogue::lacking_cards() {
  const std::vector<KeptReview*> matches = in_order_of_play(reviews_);
  std::vector<std::string> names;
  for (const Career& career : careers_in(matches)) {
    for (const auto& [match, mistake] : career.worst) {
      if (mistake->card.empty() && std::ranges::count(names, matches[match]->name) == 0) {
        names.push_back(matches[match]->name);
      }
    }
  }
  return names;
}

std::optional<Page> Catalogue::index(std::size_t fewest) {
  const std::vector<KeptReview*> matches = in_order_of_play(reviews_);
  if (matches.size() < fewest) {
    return std::nullopt;
  }
  Json players = Json::array();
  PlayerTotals totals;
  for (const Career& career : careers_in(matches)) {
    Totals& overall = totals.emplace_back(career.name, Totals()).second;
    Json phases = Json::object();
    for (std::size_t phase = 0; phase < career.phases.size(); ++phase) {
      phases.set(kPhaseNames[phase], shown_totals(career.phases[phase]));
      overall += career.phases[phase];
    }
    Json worst = Json::array();
    for (const auto& [match, mistake] : career.worst) {
      if (!mistake->card.empty()) {  // Its review may be damaged.
        worst.push(std::move(Json::parse(mistake->card).set("match", match)));
      }
    }
    Json player = Json::object(
        {{"name", career.name}, {"phases", std::move(phases)}, {"worst", std::move(worst)}});
    players.push(std::move(player.update(shown_totals(overall))));
  }
  Json season = Json::object(
      {{"matches", Json::array_of(matches, [](const KeptReview* kept) { return kept->shown; })},
       {"players", std::move(players)}});
  return Page{
      .title = std::to_string(matches.size()) + (matches.size() == 1 ? " review" : " reviews"),
      .data = Json::object({{"season", std::move(season)}}),
      .text = totals_text(totals)};
}

}  // namespace nardy::review
