#include "commands/gnubg_dialogue.hpp"

#include <algorithm>
#include <cmath>

#include "commands/referee.hpp"
#include "notation/id_fields.hpp"
#include "notation/position_text.hpp"
#include "notation/stakes_text.hpp"
#include "notation/text.hpp"
#include "search/analysis.hpp"
#include "support/release.hpp"
#include "support/terminal.hpp"

namespace nardy {
namespace {
namespace gnubg {

constexpr std::size_t kLongestReply = 250;  // gnubg reads one into 256 bytes.
constexpr const char* kRequests =
    "a FIBS board line, evaluation fibsboard BOARD, set debug, version, help or exit";

/// All is seen by the side on roll, which is the one that has doubled or offers to resign.
struct Question : Situation {
  bool is_evaluation = false;
  bool jacoby = false;
  bool beavers = false;
  bool crawford_rule = true;
  int resignation = 0;
  int plies = 0;
  bool cubeful = false;
};

std::optional<bool> truth_of(std::string_view word) {
  if (word == "on" || word == "yes" || word == "true") {
    return true;
  }
  return word == "off" || word == "no" || word == "false" ? std::optional(false) : std::nullopt;
}

bool is_on(std::string_view name, std::string_view word) {
  const std::optional<bool> truth = truth_of(word);
  if (!truth) {
    refuse_field(name, "on or off", word);
  }
  return *truth;
}

/// Returns whether the option took `value`, the word after it.
bool read_option(std::string_view name, std::string_view value, Question& question) {
  const auto is_for_evaluation = [&](std::string_view known) {
    return question.is_evaluation && name == known;
  };
  if (name == "jacobyrule") {
    question.jacoby = is_on(name, value);
  } else if (name == "crawfordrule") {
    question.crawford_rule = is_on(name, value);
  } else if (name == "beavers") {
    question.beavers = is_on(name, value);
  } else if (name == "resignation") {
    question.resignation = number_in(value, name, 0, 3);
  } else if (is_for_evaluation("plies")) {
    question.plies = number_in(value, name, 0, kMaxDepth);
  } else if (is_for_evaluation("cube")) {
    question.cubeful = is_on(name, value);
  } else if (is_for_evaluation("cubeful") || is_for_evaluation("cubeless")) {
    question.cubeful = name == "cubeful";
    return false;
  } else if (is_for_evaluation("prune") || is_for_evaluation("deterministic")) {
    return truth_of(value).has_value();  // nardy always is both.
  } else if (!is_for_evaluation("noise")) {
    throw ParseError("unknown_field", "{field} is not an option here: {known}",
                     {{"field", quoted_text(name, 20)},
                      {"known", question.is_evaluation
                                    ? "jacobyrule, crawfordrule, beavers, plies, cubeful, cubeless"
                                    : "jacobyrule, crawfordrule, beavers, resignation"}});
  } else if (value.empty() || !consists_of(value, "0.")) {
    refuse_field(name, "0, since nardy adds none", value);
  }
  return true;
}

/// `text` is a board line and its options.
void read_question(std::string_view text, bool from_gnubg, const Json& rules, Question& question) {
  // The two names may hold spaces, so the board ends at the first space after them.
  const std::vector<std::string_view> fields = fields_of(text, ':');
  if (fields.size() < 4) {
    throw ParseError("unreadable",
                     "expected a FIBS board line, such as board:You:Opponent:3:0:...");
  }
  const std::size_t end = std::min(text.find(' ', fields[3].data() - text.data()), text.size());
  const std::string options = lowered(text.substr(end));
  const std::vector<std::string_view> words = words_of(options);
  for (std::size_t i = 0; i < words.size();) {
    i += read_option(words[i], i + 1 < words.size() ? words[i + 1] : "", question) ? 2 : 1;
  }

  static_cast<Situation&>(question) = read_fibs_line(text.substr(0, end), from_gnubg);
  question.position = with_rules(question.position, rules);
  if (question.position.board.finished()) {
    throw InvalidArgument("game_over", "the game is over");
  }
  Stakes& stakes = question.stakes;
  if (from_gnubg && !question.doubled) {
    // Unless it asks about a double, gnubg writes each score in the other side's field.
    std::swap(stakes.score[0], stakes.score[1]);
  }
  stakes.crawford &= question.crawford_rule;
  stakes.jacoby = stakes.match_length == 0 && question.jacoby;
  stakes.beavers = stakes.match_length == 0 && question.beavers;
  checked_stakes(stakes);
}

std::string as_read(const Question& question) {
  const Dice dice = question.dice.value_or(Dice{0, 0});
  return filled("DBG: {position}; dice {dice}; {stakes}{doubled}\n",
                {{"position", position_text(question.position)},
                 {"dice", (10 * dice.high) + dice.low},
                 {"stakes", stakes_text(question.stakes)},
                 {"doubled", question.doubled ? "; doubled" : ""}});
}

/// One step a die, each followed by a space. A lost turn is an empty line.
std::string steps_text(const Position& position, Play play) {
  std::string text;
  PointSet blots = position.hits(play);
  play.for_each_step([&](Step step) {
    text += std::to_string(step.from) + "/" + std::to_string(step.to());
    text += contains(blots, step.to()) ? "* " : " ";
    blots &= ~only(step.to());
  });
  return text;
}

std::string decision(const Question& question, const Call& call) {
  const auto& [position, dice, stakes, doubled, _] = static_cast<const Situation&>(question);
  const ServedOpponent opponent(call, position.rules);
  if (doubled && stakes.owner == Owner::kTheirs) {
    return "take";  // A beaver or a raccoon follows a double of ours, which beat a drop.
  }
  if (doubled) {
    return kActionNames[static_cast<int>(opponent->answer(position.board, {.before = stakes}))];
  }
  if (question.resignation > 0) {
    const GameState state{.position = position, .stakes = stakes, .player = 0, .dice = dice};
    const Resignation offered{.player = 0, .level = question.resignation};
    return opponent->accepts(state, offered) ? "accept" : "reject";
  }
  if (dice) {
    return steps_text(position, opponent->play(position.board, stakes, *dice));
  }
  return opponent->doubles(position.board, stakes) ? "double" : "roll";
}

/// The mean over the six ways to end the game, with the cube as it stands.
double cubeless_match_win(const Engine& engine, const Evaluation& worth, const Stakes& stakes) {
  const auto [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = worth.chances;
  const std::array wins{win - win_gammon, win_gammon - win_backgammon, win_backgammon};
  const std::array losses{1 - win - lose_gammon, lose_gammon - lose_backgammon, lose_backgammon};
  double sum = 0;
  for (int level = 1; level <= 3; ++level) {
    const auto after_loss = [&](const Stakes& losers) {
      const Request lost{.board = lost_board(engine.rules(), level), .stakes = losers};
      return std::get<Evaluation>(engine.run(lost)).match_win.value_or(0);
    };
    sum += (wins[level - 1] * (1 - after_loss(stakes.swapped()))) +
           (losses[level - 1] * after_loss(stakes));
  }
  return sum;
}

/// With six decimals, whatever the locale.
std::string decimal(double number) {
  const std::int64_t millionths = std::llround(std::abs(number) * 1e6);
  return (number < 0 ? "-" : "") + std::to_string(millionths / 1'000'000) + "." +
         std::to_string(1'000'000 + (millionths % 1'000'000)).substr(1);
}

/// The five chances, then the equity for money or the chance to win the match.
std::string evaluation(const Question& question, const Call& call) {
  const auto engine = call.service.engine(question.position.rules);
  const Request request{.board = question.position.board,
                        .stakes = question.stakes,
                        .options = {.depth = question.plies}};
  const auto worth = std::get<Evaluation>(engine->run(request, call.execution));
  std::string text;
  for (const double chance : worth.chances) {
    text += decimal(chance) + " ";
  }
  if (question.cubeful) {
    return text + decimal(worth.match_win.value_or(worth.equity));
  }
  return text + decimal(worth.match_win ? cubeless_match_win(*engine, worth, question.stakes)
                                        : worth.cubeless_equity);
}

}  // namespace gnubg
}  // namespace

std::optional<std::string> GnubgDialogue::reply(std::string_view line) try {
  service_->admit_line(line);
  const std::optional<std::string> text = answer(line);
  return text ? *text + '\n' : text;
} catch (const Error& error) {
  // gnubg stops at this prefix, and would take any other text for a lost turn.
  std::string text = "Error: " + printable(error.what());
  std::ranges::replace_if(text, [](unsigned char byte) { return byte > '~'; }, '?');
  return text.substr(0, gnubg::kLongestReply) + '\n';
}

std::optional<std::string> GnubgDialogue::answer(std::string_view line) {
  using namespace gnubg;
  // gnubg sends its string's NUL too, which may arrive late, in front of the next line.
  const bool from_gnubg = line.starts_with('\0') || line.ends_with('\0');
  const std::string plain = with_plain_spaces(trimmed(line, {"\0", 1}));
  const std::string_view text = trimmed(plain);
  const std::string lower = lowered(text);
  const std::vector<std::string_view> words = words_of(lower);
  const auto begins = [&](std::string_view first, std::string_view second) {
    return words.size() > 2 && words[0] == first && words[1] == second;
  };

  if (const bool is_evaluation = begins("evaluation", "fibsboard");
      is_evaluation || lower.starts_with("board:")) {
    Question question{{}, is_evaluation, jacoby_, beavers_};
    const std::size_t board = is_evaluation ? words[2].data() - lower.data() : 0;
    read_question(text.substr(board), from_gnubg, service_->rules, question);
    const Json fields;
    const Execution execution{.threads = service_->threads, .heartbeat = {}};
    const Call call{.service = *service_, .fields = fields, .execution = execution};
    return (debugs_ ? as_read(question) : "") +
           (is_evaluation ? evaluation : decision)(question, call);
  }
  if (begins("set", "debug")) {
    debugs_ = is_on("debug", words[2]);
    return debugs_ ? "Debug output ON" : "Debug output OFF";
  }
  if (begins("set", "interface") && (words[2] == "new" || words[2] == "old")) {
    return words[2] == "new" ? "New interface ON" : "New interface OFF";  // They are the same.
  }
  if (lower == "version") {
    return std::string("Interface: 2\nRFBF: 0\nEngine: nardy\nSoftware: ") + kRelease;
  }
  if (lower == "help") {
    return std::string("\tSend ") + kRequests;
  }
  if (lower == "exit" || lower == "quit") {
    return std::nullopt;
  }
  throw ParseError("unreadable",
                   text.empty() ? "no command given" : "cannot read {text}: expected {expected}",
                   {{"text", quoted_text(text, 20)}, {"expected", kRequests}});
}

}  // namespace nardy
