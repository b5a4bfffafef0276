#include "play/sgf_writer.hpp"

#include "notation/plays.hpp"
#include "play/mat_writer.hpp"
#include "play/variations.hpp"
#include "rules/facts.hpp"

namespace nardy {
namespace {
namespace sgf {

constexpr std::array kColours{"W", "B"};
constexpr std::size_t kMostSteps = 4;

[[noreturn]] void refuse(const std::string& what) {
  throw InvalidArgument("not_for_sgf", "SGF cannot hold " + what + ": write .mat or .json");
}

/// The letters `a` to `x` are white's points 1 to 24, `y` is the bar and `z` off.
char letter_of(Point point, int seat) {
  if (point == kOff) {
    return 'z';
  }
  return static_cast<char>('a' - 1 + (seat == 0 || point == kBar ? point : kBar - point));
}

std::string text_property(std::string_view key, std::string_view text) {
  std::string property = std::string(key) + "[";
  for (const char letter : one_line(text)) {
    property.append(letter == ']' || letter == '\\' ? "\\" : "").push_back(letter);
  }
  return property + "]";
}

/// The players and the notes, which each game repeats.
std::string notes(const Match& match, std::string_view date) {
  std::string text = text_property("PW", match.players[0]) + text_property("PB", match.players[1]);
  for (const auto& [key, name] : {std::pair("EV", "Event"), {"RO", "Round"}, {"PC", "Site"}}) {
    if (const Json& note = match.tags[name]; note.is_string() && !note.string().empty()) {
      text += text_property(key, note.string());
    }
  }
  return date.empty() ? text : text + text_property("DT", date);
}

class Writer {
 public:
  Writer(const Match& match, std::string_view date)
      : terms_(match.terms()),
        variation_(variation_of(terms_.start)),
        notes_(notes(match, date)),
        // SGF must say one or the other.
        has_cube_(terms_.stakes.has_cube() && match.cube_known()) {}

  [[nodiscard]] std::string tree(const GameRecord& game, int number) const {
    const GameState& now = game.now();
    std::string text = root(game, number) + set_up(game);
    for (const Action& action : game.history()) {
      text += filled("\n;{colour}[{action}]",
                     {{"colour", kColours[action.player]}, {"action", action_text(action)}});
    }
    if (now.dice && now.player) {
      text += filled("\n;PL[{colour}]DI[{dice}]",
                     {{"colour", kColours[*now.player]}, {"dice", roll_text(*now.dice)}});
    }
    return text + ")\n";
  }

 private:
  [[nodiscard]] std::string root(const GameRecord& game, int number) const {
    const Stakes& stakes = game.first().stakes;
    std::string text = filled(
        "(;FF[4]GM[6]CA[UTF-8]AP[nardy:1]MI[length:{length}][game:{index}][ws:{white}][bs:{black}]",
        {{"length", stakes.match_length},
         {"index", std::int64_t{number} - 1},
         {"white", stakes.score[0]},
         {"black", stakes.score[1]}});
    text += notes_;
    std::string rules;
    for (const std::string_view word :
         {has_cube_ ? "" : "NoCube", terms_.crawford ? "Crawford" : "",
          stakes.crawford ? "CrawfordGame" : "", stakes.jacoby ? "Jacoby" : "",
          variation_ != nullptr ? variation_->sgf_word : ""}) {
      rules.append(rules.empty() || word.empty() ? "" : ":").append(word);
    }
    text += rules.empty() ? "" : text_property("RU", rules);
    if (const GameState& now = game.now(); now.winner) {
      const bool resigned = now.ending == Ending::kResignation || now.ending == Ending::kBrokenOff;
      text += filled(resigned ? "RE[{colour}+{points}R]" : "RE[{colour}+{points}]",
                     {{"colour", kColours[*now.winner]}, {"points", now.points}});
    }
    return text;
  }

  /// The nodes that give the first board and cube, where the rules do not.
  [[nodiscard]] std::string set_up(const GameRecord& game) const {
    const GameState& first = game.first();
    std::string text;
    if (first.is_set_up) {
      constexpr std::array kOwners{"c", "w", "b"};
      text = filled(
          "\n;CV[{cube}]\n;CP[{owner}]",
          {{"cube", first.stakes.cube}, {"owner", kOwners[static_cast<int>(first.stakes.owner)]}});
    } else if (variation_ != nullptr) {
      return text;
    }
    const int starter =
        game.history().empty() ? game.now().player.value_or(0) : game.history().front().player;
    text += filled("\n;PL[{colour}]AE[a:y]", {{"colour", kColours[starter]}});
    for (const int seat : {starter, 1 - starter}) {
      const Side& side = seat == starter ? first.position.board.mine : first.position.board.theirs;
      text.append("A").append(kColours[seat]);
      for (Point point = kBar; point > kOff; --point) {
        for (int count = 0; count < side.count[point]; ++count) {
          text += {'[', letter_of(point, seat), ']'};
        }
      }
    }
    return text;
  }

  static std::string action_text(const Action& action) {
    if (!action.is_turn()) {
      return action.kind == ActionKind::kBeaver ? "double" : action.name();
    }
    const std::vector<Hop> steps = action.steps();
    if (!action.after || steps.size() > kMostSteps) {
      refuse("the play " + action.notation);
    }
    std::string text = roll_text(action.dice);
    for (const Hop step : steps) {
      text += {letter_of(step.from, action.player), letter_of(step.to, action.player)};
    }
    return text;
  }

  const MatchTerms& terms_;
  const Variation* variation_;
  std::string notes_;
  bool has_cube_;
};

}  // namespace sgf
}  // namespace

std::string sgf_text(const Match& match, std::string_view date) {
  if (const GameFacts& facts = facts_of(match.rules().variant); !facts.has_ids) {
    sgf::refuse(facts.title);
  }
  if (match.games().empty()) {
    sgf::refuse("a match with no game");
  }
  const sgf::Writer writer(match, date);
  const std::vector<int> numbers = match.game_numbers();
  std::string text;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    text += writer.tree(*match.games()[index], numbers[index]);
  }
  return text;
}

}  // namespace nardy
