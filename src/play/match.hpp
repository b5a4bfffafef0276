// A match, or a session of money games.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "play/game.hpp"
#include "support/json.hpp"

namespace nardy {

using MatchScore = std::array<int, 2>;

/// What holds for every game of a match.
struct MatchTerms {
  Position start;
  OpeningRule opening = OpeningRule::kReroll;
  Stakes stakes{};         ///< At 0-0: the length, the rules of money play and the cube limit.
  bool crawford = false;   ///< Whether the Crawford rule applies.
  bool cube_known = true;  ///< False for a record that does not show whether there was a cube.
};

/// From `length`, `opening`, `crawford`, `jacoby`, `beavers`, `cube_limit`, `cube_known` and the
/// CubeLimit among `tags`, any of which may be left out. Throws InvalidArgument.
MatchTerms terms_from_json(const Position& start, const Json& fields);

/// The value of a tag, whatever the case of its name, or nullptr.
const Json::Member* find_tag(const Json& tags, std::string_view lower_name);

/// How a game begins, where the games before it do not say.
struct NewGame {
  std::optional<MatchScore> score{};
  std::optional<bool> crawford{};

  // Any of these sets the game up.
  std::optional<Position> position{};
  int cube = 1;
  std::optional<int> owner{};
};

/// Keeps the score and the Crawford rule.
class Match {
 public:
  /// `games_before` have been played, and are not held.
  Match(const MatchTerms& terms, DiceSource dice, std::size_t games_before = 0);
  Match(Match&&) = default;
  Match& operator=(Match&&) = default;

  [[nodiscard]] const MatchTerms& terms() const { return terms_; }
  [[nodiscard]] const Rules& rules() const { return terms_.start.rules; }
  [[nodiscard]] int length() const { return terms_.stakes.match_length; }
  [[nodiscard]] const DiceSource& dice_source() const { return dice_; }

  /// They are shared with the Python objects that stand for them. The last may be unfinished.
  [[nodiscard]] const std::vector<std::shared_ptr<GameRecord>>& games() const { return games_; }
  [[nodiscard]] std::size_t games_begun() const { return games_before_ + games_.size(); }

  /// From 1 up, unless the match's file leaves games out.
  [[nodiscard]] std::vector<int> game_numbers() const;

  [[nodiscard]] MatchScore score() const;

  /// None until the match is over, which a money session never is.
  [[nodiscard]] std::optional<int> winner() const;

  /// False if nothing in the terms or the games shows a cube.
  [[nodiscard]] bool cube_known() const;

  /// Whether the next game would be the Crawford game, if it began at this score.
  [[nodiscard]] bool is_crawford_game(MatchScore score) const;

  /// Throws InvalidArgument.
  GameRecord& new_game(const NewGame& begun = {});

  /// Adds a game that has begun elsewhere under the same terms.
  GameRecord& add_game(std::shared_ptr<GameRecord> game);

  /// `loser` gives up a match, or as much as a money game could still cost.
  void forfeit(int loser);

  /// Takes back the last action, or the beginning of a game that has none.
  void undo();

  std::array<std::string, 2> players{"Player 1", "Player 2"};
  Json tags = Json::object();  ///< Notes such as Event and Site, each a string.
  std::vector<std::string> warnings;

 private:
  MatchTerms terms_;
  DiceSource dice_;
  std::size_t games_before_;
  std::vector<std::shared_ptr<GameRecord>> games_;
};

/// Who owns the cube of stakes that player 0 sees.
std::optional<int> cube_owner(const Stakes& stakes);

}  // namespace nardy
