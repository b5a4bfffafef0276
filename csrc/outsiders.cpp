// Players that decide by their own means: a user's function, or another program. The engine trusts
// an Outsider, so each answer is held against the rules here.
#include <pybind11/stl.h>

#include "capi/engine.hpp"
#include "convert.hpp"
#include "json.hpp"
#include "notation/plays.hpp"
#include "notation/position_text.hpp"
#include "play/game_state.hpp"
#include "rules/json_forms.hpp"
#include "search/outsider.hpp"
#include "search/player.hpp"

namespace nardy::python {
namespace {

const char* action_word(ActionKind action) {
  return action == ActionKind::kTurn ? "roll" : kActionNames[static_cast<int>(action)];
}

class PythonOutsider : public Outsider {
 public:
  PythonOutsider(const Rules& rules, py::function function, Json name)
      : rules_(rules), function_(shared_function(std::move(function))), name_(std::move(name)) {}

 protected:
  [[nodiscard]] Position position_of(const Question& question) const {
    return {.rules = rules_, .board = question.board};
  }

  [[nodiscard]] py::object call_with(py::handle argument) const {
    return call(*function_, argument);
  }

  /// As the `decide` command takes it. `doubled` is for a question on the cube.
  [[nodiscard]] Json request_of(const Question& question, std::optional<bool> doubled = {}) const {
    Json request = Json::object({{"position", position_text(position_of(question))}});
    if (question.stakes) {
      request.set("stakes", to_json(*question.stakes));
    }
    return doubled ? request.set("doubled", *doubled)
                   : request.set("dice", dice_json(question.dice));
  }

  /// Raises PlayerError, with the request as its values.
  [[noreturn]] void refuse(const Json& code, const std::string& cause, const Json& request) const {
    const std::span dice = request["dice"].items();
    std::string asked = "whether to double";
    if (!dice.empty()) {
      asked = "to play " + dice[0].dump() + dice[1].dump();
    } else if (request["doubled"].boolean()) {
      asked = "to answer a double";
    }
    raise_error(Json::object({{"type", "PlayerError"},
                              {"code", code},
                              {"values", request},
                              {"message", name_.string() + " " + cause + ", when asked " + asked +
                                              " in '" + request["position"].string() + "'"}}));
    throw py::error_already_set();
  }

 private:
  Rules rules_;
  std::shared_ptr<py::function> function_;
  Json name_;
};

/// Its function takes `(boards, dice)`, and returns as many boards or raises. It never doubles, and
/// takes every double.
class ChooserOutsider final : public PythonOutsider {
 public:
  using PythonOutsider::PythonOutsider;

  [[nodiscard]] std::size_t games_at_once() const override { return 256; }

  [[nodiscard]] std::vector<Board> plays(std::span<const Question> questions) const override {
    const GilHeld gil;
    ByteArray boards({questions.size(), std::size_t{2}, std::size_t{kColumns}});
    ByteArray dice({questions.size(), std::size_t{2}});
    for (std::size_t i = 0; i < questions.size(); ++i) {
      questions[i].board.to_array(boards.mutable_data(i));
      dice.mutable_at(i, 0) = questions[i].dice.high;
      dice.mutable_at(i, 1) = questions[i].dice.low;
    }
    const auto chosen = call_with(py::make_tuple(boards, dice)).cast<ByteArray>();
    std::vector<Board> results(questions.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      results[i] = legal_result(questions[i], chosen.data(i));
    }
    return results;
  }

  [[nodiscard]] std::vector<ActionKind> cube_actions(std::span<const Question> questions,
                                                     bool doubled) const override {
    return std::vector(questions.size(), doubled ? ActionKind::kTake : ActionKind::kTurn);
  }

 private:
  /// It compares arrays, since what was chosen may be no board at all.
  [[nodiscard]] Board legal_result(const Question& question, const std::uint8_t* chosen) const {
    const Position position = position_of(question);
    std::array<std::uint8_t, kBoardBytes> counts{};
    for (const Play play : position.legal_plays(question.dice)) {
      const Board result = position.after(play).board;
      result.to_array(counts.data());
      if (std::equal(counts.begin(), counts.end(), chosen)) {
        return result;
      }
    }
    refuse("illegal_choice",
           "returned a board that no legal play leaves, with the opponent on roll",
           request_of(question));
  }
};

/// Its function takes a request, and returns the reply's result or raises PlayerError. It is asked
/// wherever there is a choice.
class ProgramOutsider final : public PythonOutsider {
 public:
  using PythonOutsider::PythonOutsider;

  /// One pair, so that a failure loses no other.
  [[nodiscard]] std::size_t games_at_once() const override { return 2; }

  [[nodiscard]] std::vector<Board> plays(std::span<const Question> questions) const override {
    std::vector<Board> results;
    for (const Question& question : questions) {
      const Position position = position_of(question);
      const std::vector<Play> legal = position.legal_plays(question.dice);
      results.push_back(position.after(legal.size() == 1 ? legal[0] : play_for(question)).board);
    }
    return results;
  }

  [[nodiscard]] std::vector<ActionKind> cube_actions(std::span<const Question> questions,
                                                     bool doubled) const override {
    std::vector<ActionKind> actions;
    for (const Question& question : questions) {
      actions.push_back(cube_action_for(question, doubled));
    }
    return actions;
  }

 private:
  static std::string as_shown(py::handle value) {
    return from_python(py::str("{!r:.80}").format(value)).string();
  }

  [[nodiscard]] py::object ask(const Json& request, const char* field) const {
    try {
      return call_with(to_python(Json::object({{"command", "decide"}}).update(request)))
          .attr("get")(field);
    } catch (const py::error_already_set& error) {
      if (!error.matches(py::module_::import("nardy._support.errors").attr("PlayerError"))) {
        throw;
      }
      refuse(from_python(error.value().attr("code")), from_python(py::str(error.value())).string(),
             request);
    }
  }

  [[nodiscard]] Play play_for(const Question& question) const {
    const GilHeld gil;
    const Json request = request_of(question);
    const py::object move = ask(request, "move");
    const py::object text = py::isinstance<py::dict>(move) ? move.attr("get")("move") : move;
    if (!py::isinstance<py::str>(text)) {
      refuse("bad_reply", "gave a result with no `move`", request);
    }
    try {
      return read_play(position_of(question), question.dice, from_python(text).string());
    } catch (const Error& error) {
      refuse("illegal_choice", "played " + as_shown(text) + " (" + error.what() + ")", request);
    }
  }

  [[nodiscard]] ActionKind cube_action_for(const Question& question, bool doubled) const {
    const GilHeld gil;
    const Json request = request_of(question, doubled);
    const py::object answer = ask(request, "action");
    std::vector allowed{doubled ? ActionKind::kTake : ActionKind::kTurn,
                        doubled ? ActionKind::kDrop : ActionKind::kDouble};
    if (doubled && CubeOffer{.before = question.stakes.value_or(Stakes{})}.may_be_beavered()) {
      allowed.push_back(ActionKind::kBeaver);
    }
    std::string words;
    for (const ActionKind action : allowed) {
      if (answer.equal(py::str(action_word(action)))) {
        return action;
      }
      words.append(words.empty() ? "" : " or ").append(action_word(action));
    }
    refuse("illegal_choice", "answered " + as_shown(answer) + ", where it could " + words, request);
  }
};

const Outsider& outsider_of(const Player& player) {
  if (!player.outsider) {
    throw py::type_error("only an outsider can be asked");
  }
  return *player.outsider;
}

}  // namespace

void bind_players(py::module_& module) {
  py::class_<Player>(module, "Player")
      .def(py::init([](const nardy_engine& engine, int depth, bool uses_cube) {
        return Player{.model = engine.model(), .depth = depth, .uses_cube = uses_cube};
      }))
      .def_static("outsider",
                  [](const Rules& rules, const py::function& function, const Json& program) {
                    Player player;
                    if (program.is_null()) {
                      player.outsider =
                          std::make_shared<ChooserOutsider>(rules, function, "the chooser");
                    } else {
                      player.outsider = std::make_shared<ProgramOutsider>(rules, function, program);
                    }
                    return player;
                  })
      .def("play",
           [](const Player& player, const Position& position, const std::optional<Stakes>& stakes,
              Dice dice) {
             const Question question{.board = position.board, .stakes = stakes, .dice = dice};
             const Board result = outsider_of(player).plays({&question, 1})[0];
             return play_leading_to(position, dice, result).value().bits();
           })
      .def("cube_action",
           [](const Player& player, const Position& position, const Stakes& stakes, bool doubled) {
             const Question question{.board = position.board, .stakes = stakes};
             return action_word(outsider_of(player).cube_actions({&question, 1}, doubled)[0]);
           });
}

}  // namespace nardy::python
