// The match of a `game` request, and the actions that are made in it.
#pragma once

#include <cstdint>
#include <vector>

#include "commands/table.hpp"
#include "play/match.hpp"
#include "play/opponent.hpp"

namespace nardy {

/// The opponent of a request's `level`, or else the service's.
class ServedOpponent {
 public:
  ServedOpponent(const Call& call, const Rules& rules);
  const Opponent* operator->() const { return &opponent_; }

  /// Throws Refused if it searches deeper than the service allows.
  static int depth(const Call& call);

 private:
  std::shared_ptr<const Engine> engine_;
  Opponent opponent_;
};

/// Refuses whatever the rules or the seats do not allow.
class Referee {
 public:
  /// Takes up the request's `new`, `record` or `state`, and repeats its `log`.
  explicit Referee(const Call& call);

  /// Makes the request's own action, if it has one. Returns the name of what was done, or null.
  Json act();

  [[nodiscard]] const Match& match() const { return match_; }
  [[nodiscard]] const GameRecord& game() const { return *match_.games().back(); }

  /// False where the request brought only a state.
  [[nodiscard]] bool has_history() const { return call_["state"].is_null(); }

  /// In white's numbers.
  [[nodiscard]] std::vector<Hop> last_steps() const;

  /// The entries that repeat what act() did.
  [[nodiscard]] const Json& log() const { return log_; }

 private:
  Match opened_match();
  GameRecord& current() { return *match_.games().back(); }

  /// From the fields of a request or a log. Returns them with nothing left to chance.
  Json apply(const Json& fields);
  Json roll(const Json& fields);
  Json play(const Json& fields);
  void undo(const Json& fields);
  void require_seat(const Json& fields) const;
  void let_engine_act();

  const Call& call_;
  std::vector<Hop> earlier_steps_;  ///< Those that a state held.
  Match match_;
  Json log_ = Json::array();
};

}  // namespace nardy
