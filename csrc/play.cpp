// Games, matches and the engine as an opponent.
#include <pybind11/stl.h>

#include "capi/engine.hpp"
#include "convert.hpp"
#include "json.hpp"
#include "notation/view.hpp"
#include "play/levels.hpp"
#include "play/mat_writer.hpp"
#include "play/match_json.hpp"
#include "play/opponent.hpp"
#include "play/sgf_writer.hpp"
#include "play/stored_fields.hpp"
#include "play/transcript.hpp"
#include "rules/json_forms.hpp"

namespace nardy::python {
namespace {

using DiceKey = std::optional<std::string>;

DiceSource dice_source(const DiceKey& key) {
  return key ? DiceSource(*key) : DiceSource::unpredictable();
}

/// The fields of a Turn or a CubeAction.
py::tuple entry_tuple(const Action& action) {
  if (!action.is_turn()) {
    return py::make_tuple(action.player, action.position, action.stakes, action.name(),
                          action.value);
  }
  return py::make_tuple(action.player, action.position, action.stakes, action.dice,
                        action.play.bits(), action.notation,
                        action.after ? py::object(bytes_of(*action.after)) : py::none(),
                        action.is_legal() ? nullptr : name_of(action.illegal));
}

/// The fields of _Now.
py::tuple now_tuple(const GameRecord& game) {
  const GameState& now = game.now();
  return py::make_tuple(
      now.player, now.dice, now.offer.has_value(), now.winner, now.points,
      now.ending ? kEndingNames[static_cast<int>(*now.ending)] : nullptr, game.history().size(),
      now.resignation ? py::make_tuple(now.resignation->player, now.resignation->level)
                      : py::object(py::none()));
}

void bind_game(py::module_& module) {
  py::class_<GameRecord, std::shared_ptr<GameRecord>>(module, "Game")
      .def(py::init([](const Position& position, const Stakes& stakes, const Json& opening,
                       bool is_set_up, const DiceKey& key) {
        const OpeningRule rule = opening_from_json(opening, position.rules);
        return GameRecord(GameRecord::fresh(position, stakes, rule, is_set_up), dice_source(key));
      }))
      .def("first",
           [](const GameRecord& game) {
             const GameState& first = game.first();
             return py::make_tuple(first.position, first.stakes,
                                   kOpeningNames[static_cast<int>(first.opening)], first.is_set_up,
                                   game.dice_source().key());
           })
      .def("now", now_tuple)
      .def("position", [](const GameRecord& game) { return game.now().position; })
      .def("stakes", [](const GameRecord& game) { return game.now().stakes_on_roll(); })
      .def("entry",
           [](const GameRecord& game, int index) {
             return entry_tuple(
                 game.history()[within(index, 0, std::ssize(game.history()) - 1, "index")]);
           })
      .def("last_steps",
           [](const GameRecord& game) {
             const Action* const turn = game.last_turn();
             return turn == nullptr ? Json::array()
                                    : steps_json(turn->steps(),
                                                 view_numbers(turn->position.rules, turn->player));
           })
      .def("may_double", [](const GameRecord& game) { return game.now().may_double(); })
      .def("to_json", [](const GameRecord& game) { return to_json(game); })
      .def("replay", [](GameRecord& game, const Json& record) { replay_game(game, record); })
      .def("start", &GameRecord::start)
      .def("start_with", &GameRecord::start_with)
      .def("roll", &GameRecord::roll)
      .def("play",
           [](GameRecord& game, const Json& move, bool accept_illegal) {
             return entry_tuple(move.is_integer()
                                    ? game.play(Play(move.natural()), accept_illegal)
                                    : game.play(move.string("a play"), accept_illegal));
           })
      .def("turn_cube",
           [](GameRecord& game, const Json& word) {
             game.turn_cube(static_cast<ActionKind>(word.choice(kActionNames, "action")));
           })
      .def("resign",
           [](GameRecord& game, int loser, int level, int points) {
             game.concede(loser, points > 0 ? points : game.now().worth(level));
           })
      .def("offer_resignation",
           [](GameRecord& game, int loser, int level) { game.offer_resignation({loser, level}); })
      .def("answer_resignation", &GameRecord::answer_resignation)
      .def("undo", &GameRecord::undo);
}

/// What Python's Match reads of it.
Json standing_json(const Match& match) {
  return Json::object({{"score", Json::array_of(match.score())}, {"winner", match.winner()}});
}

void bind_match(py::module_& module) {
  py::class_<Match>(module, "Match")
      .def(py::init([](const Position& start, const Json& terms, const DiceKey& key) {
        return Match(terms_from_json(start, terms), dice_source(key));
      }))
      .def("terms",
           [](const Match& match) {
             const MatchTerms& terms = match.terms();
             return py::make_tuple(terms.start, terms.stakes,
                                   kOpeningNames[static_cast<int>(terms.opening)], terms.crawford,
                                   terms.cube_known, match.dice_source().key());
           })
      .def("notes",
           [](const Match& match) {
             return Json::array(
                 {Json::array_of(match.players), match.tags, Json::array_of(match.warnings)});
           })
      .def("set_notes",
           [](Match& match, const Json& players, const Json& tags, const Json& warnings) {
             match.players = players_from_json(players);
             match.tags = tags_from_json(tags);
             match.warnings.clear();
             for (const Json& warning : warnings.items()) {
               match.warnings.push_back(warning.string("a warning"));
             }
           })
      .def("games", &Match::games)
      .def("game_numbers", &Match::game_numbers)
      .def("standing", standing_json)
      .def("cube_known", &Match::cube_known)
      .def("new_game",
           [](Match& match, std::optional<MatchScore> score, std::optional<bool> crawford,
              std::optional<Position> position, int cube, std::optional<int> owner) {
             match.new_game({score, crawford, position, cube, owner});
             return match.games().back();
           })
      .def("forfeit", &Match::forfeit)
      .def("add_game",
           [](Match& match, std::shared_ptr<GameRecord> game) { match.add_game(std::move(game)); })
      .def("to_json", [](const Match& match) { return to_json(match); })
      .def("mat_text", [](const Match& match) { return Json(mat_text(match)); })
      .def("sgf_text", [](const Match& match, const Json& date) {
        return Json(sgf_text(match, date.string()));
      });
  // A file's text, whose size Python has checked, or else its data.
  module.def("read_match", [](const Json& record, const Json& terms) {
    if (!record.is_string()) {
      return match_from_json(record, Faults::kWarn, terms);
    }
    const std::size_t most_values = std::max(Json::kMostValues, record.string().size() / 16);
    return match_from_json(Json::parse(record.string(), most_values), Faults::kWarn, terms);
  });
  // The games come one at a time, since a large file's would take far more room as JSON.
  module.def("read_transcript", [](const Json& head, const py::iterable& games, const Json& terms) {
    std::vector<GameTranscript> written;
    for (const py::handle game : games) {
      written.push_back(GameTranscript::from_json(from_python(game)));
    }
    const GilReleased released;
    return match_from_transcript(Transcript::from_json(head, std::move(written)), terms);
  });
  module.def("opening_rule", [](const Json& name, const Rules& rules) {
    return kOpeningNames[static_cast<int>(opening_from_json(name, rules))];
  });
  module.def("column_name",
             [](const Json& name, int seat) { return Json(column_name(name.string(), seat)); });
}

/// An Opponent with what it refers to, but for the engine, which Python keeps alive.
struct SeatedOpponent {
  const nardy_engine& engine;
  int depth;
  int threads;
  bool uses_cube;

  template <typename Question>
  auto ask(const Question& question) const {
    const Execution execution = interruptible(threads);
    const GilReleased released;
    return question(Opponent{engine, depth, execution, uses_cube});
  }
};

void bind_opponent(py::module_& module) {
  using Self = const SeatedOpponent&;
  module.attr("LEVELS") = to_python(Json::array_of(kLevels, [](const OpponentLevel& level) {
    return Json::array({level.depth, kSizeNames[static_cast<int>(level.size)]});
  }));
  py::class_<SeatedOpponent>(module, "Opponent")
      .def(py::init<const nardy_engine&, int, int, bool>(), py::keep_alive<1, 2>())
      .def("play",
           [](Self self, const Position& at, const Stakes& stakes, Dice dice) {
             return self.ask(
                 [&](const Opponent& it) { return it.play(at.board, stakes, dice).bits(); });
           })
      .def("doubles",
           [](Self self, const Position& at, const Stakes& stakes) {
             return self.ask([&](const Opponent& it) { return it.doubles(at.board, stakes); });
           })
      .def("answer",
           [](Self self, const Position& at, const Stakes& stakes) {
             const CubeOffer offer{.before = stakes};
             return kActionNames[static_cast<int>(
                 self.ask([&](const Opponent& it) { return it.answer(at.board, offer); }))];
           })
      .def("decide", [](Self self, const GameRecord& game) {
        const GameState now = game.now();
        const Intent intent = self.ask([&](const Opponent& it) { return it.decide(now); });
        return py::make_tuple(intent.action, intent.play.bits());
      });
}

}  // namespace

void bind_play(py::module_& module) {
  bind_game(module);
  bind_match(module);
  bind_opponent(module);
}

}  // namespace nardy::python
