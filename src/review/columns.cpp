#include "review/columns.hpp"

#include "notation/plays.hpp"
#include "notation/position_text.hpp"
#include "notation/stakes_text.hpp"
#include "notation/text.hpp"
#include "review/board_features.hpp"
#include "review/identity.hpp"
#include "review/review_json.hpp"

namespace nardy::review {
namespace {

constexpr const char* kText = "str";
constexpr const char* kInteger = "int";
constexpr const char* kReal = "float";
constexpr const char* kFlag = "bool";

/// Every row repeats such a text, so a huge one would make a small file fill the memory.
Json repeated_cell(const Json& text) {
  constexpr std::size_t kLongest = 1000;
  return text.is_null() ? Json() : Json(first_characters(text.string(), kLongest));
}

/// Takes the cells of each row in the order of the columns. The first row names them.
class ColumnWriter {
 public:
  explicit ColumnWriter(bool judged) : judged_(judged) {}

  /// `about` has the cells that a decision does not know.
  void add_row(const Decision& each, const Json& about) {
    next_ = 0;
    add_played(each, about);
    if (judged_) {
      add_judged(each, about);
    }
    add_features(each);
  }

  Json kinds = Json::object();
  std::vector<Json> columns;

 private:
  void add(std::string_view name, const char* kind, Json cell) {
    if (next_ == columns.size()) {
      kinds.set(name, kind);
      columns.push_back(Json::array());
    }
    columns[next_++].push(std::move(cell));
  }

  void add_played(const Decision& each, const Json& about) {
    const int side = each.player == each.on_roll ? 0 : 1;
    add("match", kInteger, about["match"]);
    add("file", kText, about["file"]);
    add("event", kText, about["event"]);
    add("date", kText, about["date"]);
    add("game", kInteger, each.game);
    add("turn", kInteger, each.turn);
    add("player", kInteger, each.player);
    add("name", kText, about["name"]);
    add("opponent", kText, about["opponent"]);
    add("kind", kText, kKindNames[static_cast<std::size_t>(each.kind)]);
    add("position", kText, position_text(each.position));
    add("dice", kText, each.dice ? roll_text(*each.dice) : Json());
    add("stakes", kText, stakes_text(each.stakes));
    add("move", kText, each.played.name);
    add("illegal", kText, each.illegal);
    add("phase", kText, kPhaseNames[static_cast<std::size_t>(phase_of(each.position, each.turn))]);
    add("result", kInteger, about["result"]);
    add("rules", kText, rules_text(each.position.rules));
    add("cube", kInteger, each.stakes.cube);
    add("match_length", kInteger, each.stakes.match_length);
    add("my_score", kInteger, each.stakes.score[side]);
    add("their_score", kInteger, each.stakes.score[1 - side]);
  }

  void add_judged(const Decision& each, const Json& about) {
    add("best_move", kText, each.choices.empty() ? Json() : each.choices.front().name);
    add("loss", kReal, each.played.loss);
    add("grade", kText, named(each.grade(), kGradeNames));
    add("counted", kFlag, each.counted);
    add("weight", kReal, each.weight);
    add("luck", kReal, each.luck);
    add("equity", kReal, each.played.equity);
    add("win", kReal, each.played.win);
    add("win_gammon", kReal, each.played.win_gammon);
    add("lose_gammon", kReal, each.played.lose_gammon);
    add("uncertainty", kReal, each.uncertainty);
    add("in_doubt", kFlag, each.in_doubt);
    add("depth", kInteger, each.played.depth);
    add("trials", kInteger, each.played.trials);
    add("job", kText, about["job"]);
  }

  /// They are those of whoever decides.
  void add_features(const Decision& each) {
    const Board& board = each.position.board;
    const BoardFeatures found =
        features_of({.rules = each.position.rules,
                     .board = each.player == each.on_roll ? board : board.swapped()});
    add("contact", kFlag, found.contact);
    for (std::size_t i = 0; i < kSideFeatureNames.size(); ++i) {
      add(std::string("my_") + kSideFeatureNames[i], kInteger, found.mine[i]);
      add(std::string("their_") + kSideFeatureNames[i], kInteger, found.theirs[i]);
    }
  }

  bool judged_;
  std::size_t next_ = 0;
};

/// With every column, even if there was no row.
Json by_name(ColumnWriter writer, bool judged) {
  const Json kinds = column_kinds(judged);
  writer.columns.resize(kinds.members().size(), Json::array());
  Json table = Json::object();
  for (std::size_t i = 0; i < writer.columns.size(); ++i) {
    table.set(kinds.members()[i].name, std::move(writer.columns[i]));
  }
  return table;
}

}  // namespace

Json column_kinds(bool judged) {
  ColumnWriter writer(judged);
  writer.add_row({.position = parse_position("start"), .stakes = {}, .played = {}}, Json());
  return std::move(writer.kinds);
}

Json columns_of(const Review& record, bool judged, int number, const Json& file) {
  Json about = Json::object({{"match", number},
                             {"file", file},
                             {"event", repeated_cell(record.tags["Event"])},
                             {"date", date_of(record, file.is_null() ? "" : file.string())},
                             {"job", job_name(record.depth, record.deep)}});
  const std::array names{repeated_cell(record.players[0]), repeated_cell(record.players[1])};
  ColumnWriter writer(judged);
  for (const GameReview& game : record.games) {
    for (const Decision& each : game.decisions) {
      const int won = game.winner == each.player ? game.points : -game.points;
      about.set("name", names[each.player])
          .set("opponent", names[1 - each.player])
          .set("result", game.winner ? won : Json());
      writer.add_row(each, about);
    }
  }
  return by_name(std::move(writer), judged);
}

Json columns_of(std::span<const Decision> decisions) {
  ColumnWriter writer(true);
  for (const Decision& each : decisions) {
    writer.add_row(each, Json());
  }
  return by_name(std::move(writer), true);
}

}  // namespace nardy::review
