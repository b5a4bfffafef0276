#include "play/mat_writer.hpp"

#include <algorithm>

#include "notation/id_fields.hpp"
#include "notation/plays.hpp"
#include "notation/text.hpp"
#include "play/mat_tags.hpp"

namespace nardy {
namespace {

using std::to_string;

constexpr std::size_t kColumn = 26;

std::string padded(std::string text, std::size_t width) {
  return text.append(width - std::min(width, length_of(text)), ' ');
}

/// In Snowie's text form, which gives the board for the side that rolls next.
std::string illegal_play_text(const Action& turn) {
  const Stakes stakes = turn.stakes.swapped();
  const int owner = stakes.owner == Owner::kMine ? 1 : -1;
  std::string text = filled(
      "Illegal play "
      "({length};{jacoby};0;1;{offender};A;B;{crawford};{mine};{theirs};{cube};{owner};",
      {{"length", stakes.match_length},
       {"jacoby", stakes.jacoby},
       {"offender", turn.player},
       {"crawford", stakes.crawford},
       {"mine", stakes.score[0]},
       {"theirs", stakes.score[1]},
       {"cube", stakes.cube},
       {"owner", stakes.owner == Owner::kNobody ? 0 : owner}});
  for (const int count : cells_of(turn.after.value())) {
    text += to_string(count) + ";";
  }
  return text + "0;0;)";
}

std::string play_cell(const Action& turn) {
  if (!turn.after) {
    return "???";  // No program could make the play, so a tag holds it.
  }
  if (!turn.is_legal() && has_hits(turn.position.rules.variant)) {
    return illegal_play_text(turn);
  }
  PointSet unmarked = turn.is_legal() ? turn.position.hits(turn.play) : 0;
  std::string text;
  for (const Hop step : turn.steps()) {
    text += (text.empty() ? "" : " ") + to_string(step.from) + "/" + to_string(step.to) +
            (contains(unmarked, step.to) ? "*" : "");
    unmarked &= ~only(step.to);
  }
  return text.empty() && !turn.is_legal() ? "Cannot Move" : text;
}

std::string roll_cell(Dice dice, const std::string& play) { return roll_text(dice) + ": " + play; }

/// Each row has a cell for each player.
class Rows {
 public:
  explicit Rows(const GameRecord& game) {
    const std::span<const Action> history = game.history();
    const GameState& now = game.now();
    const Action* const last_turn = game.last_turn();
    int beavers = 0;
    for (const Action& action : history) {
      if (action.is_turn()) {
        add(action.player, roll_cell(action.dice, play_cell(action)));
      } else if (action.kind == ActionKind::kDrop) {
        add(action.player, " Drops");
      } else if (action.kind != ActionKind::kTake) {
        // After the word "Beavers" gnubg waits for a roll, even into the next game.
        const bool roll_follows = now.dice || (last_turn != nullptr && &action < last_turn);
        beavers = action.kind == ActionKind::kBeaver && roll_follows ? beavers + 1 : 0;
        const char* const beaver = beavers % 2 == 1 ? " Beavers => " : " Raccoons => ";
        add(action.player, (beavers == 0 ? " Doubles => " : beaver) + to_string(action.value));
      } else if (beavers % 2 == 0) {  // The next roll implies the take of a beaver.
        add(action.player, " Takes");
      }
    }
    if (now.dice) {
      add(now.player.value(), roll_cell(now.dice.value(), "???"));
    }
  }

  [[nodiscard]] std::vector<std::string> lines() const {
    std::vector<std::string> lines;
    for (const auto& [left, right] : rows_) {
      std::string line = to_string(lines.size() + 1);
      line.insert(0, 3 - std::min<std::size_t>(3, line.size()), ' ');
      line += ") " + padded(left, kColumn) + "  " + right;
      lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
    }
    return lines;
  }

 private:
  void add(int player, std::string cell) {
    if (player == 0 || rows_.empty() || !rows_.back()[1].empty()) {
      rows_.emplace_back();
    }
    rows_.back()[player] = std::move(cell);
  }

  std::vector<std::array<std::string, 2>> rows_;
};

void add_result(std::vector<std::string>& lines, const GameState& state) {
  const int winner = state.winner.value();
  // gnubg scores a game twice unless the result of a drop fills the drop's row.
  if (winner == 0 || lines.empty() || !lines.back().ends_with(")  Drops")) {
    lines.emplace_back();
  }
  const int length = state.stakes.match_length;
  const bool ends_match = length > 0 && state.stakes.score[winner] + state.points >= length;
  lines.back() = padded(lines.back(), 6 + ((kColumn + 2) * winner)) + "Wins " +
                 to_string(state.points) + (state.points > 1 ? " points" : " point") +
                 (ends_match ? " and the match" : "");
}

}  // namespace

std::string mat_text(const Match& match) {
  std::string text = mat_tags(match) + "\n " + to_string(match.length()) + " point match\n";
  const std::array names{column_name(match.players[0], 0), column_name(match.players[1], 1)};
  const std::vector<int> numbers = match.game_numbers();
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const GameRecord& game = *match.games()[index];
    const auto heading = [&](int seat) {
      return names[seat] + " : " + to_string(game.now().stakes.score[seat]);
    };
    text += "\n Game " + to_string(numbers[index]) + "\n " + padded(heading(0), kColumn + 4) +
            "  " + heading(1) + "\n";
    std::vector<std::string> lines = Rows(game).lines();
    if (game.now().winner) {
      add_result(lines, game.now());
    }
    for (const std::string& line : lines) {
      text += line + "\n";
    }
  }
  return text;
}

}  // namespace nardy
