// Plays a transcript as each game that it may be of, and keeps the reading that fits best.
#include <algorithm>
#include <utility>

#include "notation/file_plays.hpp"
#include "notation/ids.hpp"
#include "notation/plays.hpp"
#include "notation/position_text.hpp"
#include "notation/text.hpp"
#include "play/transcript_results.hpp"
#include "play/transcript_terms.hpp"
#include "rules/facts.hpp"

namespace nardy {
namespace {

using EntryKind = TranscriptEntry::Kind;

constexpr int kHopeless = 1000;  ///< A reading ends when faults exceed legal plays by this.
constexpr int kFewTurns = 8;

/// A fault that shows the record is not of the game that it is being read as.
struct Misfit : ParseError {
  Misfit(std::string_view place, std::string_view cause, int actions_read)
      : ParseError(fault_at(place, cause)), actions_read(actions_read) {}

  int actions_read;  ///< Before the fault. The reading that got furthest names it.
};

/// How well a record fits the game that it is read as.
struct Fit {
  int actions_read = 0;
  int legal = 0;   ///< Plays.
  int faults = 0;  ///< Illegal plays, and games that break off.
  std::optional<Misfit> first_break{};

  /// A mistyped play may happen to be legal in another game, so that one must fit clearly better.
  [[nodiscard]] bool beats(const Fit& likelier) const {
    return (faults < likelier.faults && legal >= likelier.legal) || legal > 2 * likelier.legal;
  }

  /// Throws Misfit for more faults than legal plays: the record must be of another game.
  void require_plausible() const {
    if (faults > legal && first_break) {
      throw Misfit(*first_break);
    }
    if (faults > legal && faults + legal > kFewTurns) {
      const std::string cause =
          filled("{faults} of its {plays} plays are illegal, so it must be another game",
                 {{"faults", faults}, {"plays", faults + legal}});
      throw Misfit("the record", cause, 0);
    }
  }
};

/// Follows one game, and supplies what its file leaves to be understood.
class GameFollower {
 public:
  GameFollower(GameRecord& game, GameReplay& replay, Remarks& remarks, Fit& fit)
      : game_(game), replay_(replay), remarks_(remarks), fit_(fit) {}

  void follow(const GameTranscript& written) {
    std::span<const TranscriptEntry> rest = written.entries;
    std::span<const TranscriptSetup> setups = written.setups;
    try {
      for (; !rest.empty(); rest = rest.subspan(1)) {
        if (!setups.empty() &&
            setups.front().entries_before + rest.size() == written.entries.size()) {
          check_setup(setups.front());
          setups = setups.subspan(1);
        }
        if (game_.now().ending) {
          note_surplus(rest);
          return;
        }
        remarks_.place = rest.front().place;
        act(rest.front(), rest.size() == 1);
        ++fit_.actions_read;
        if (fit_.faults > fit_.legal + kHopeless) {
          throw ParseError("unreadable",
                           "most plays up to here are illegal, so it must be another game");
        }
      }
    } catch (const Break& lost) {
      note_break(lost, rest.size() - (lost.play ? 1 : 0));
    }
  }

 private:
  /// eXtreme Gammon may restate the position that the plays have reached, from either side.
  void check_setup(const TranscriptSetup& setup) {
    const Position& position = game_.now().position;
    const std::string board = "XGID=" + std::string(trimmed(with_plain_spaces(setup.board))) + ":";
    const auto is_reached = [&](int player) {
      return xgid_text({.position = position, .player = player}).starts_with(board);
    };
    remarks_.place = setup.place;
    if (!game_.now().ending &&
        !(facts_of(position.rules.variant).has_ids && (is_reached(0) || is_reached(1)))) {
      throw Break("another position is set up");
    }
  }

  void note_surplus(std::span<const TranscriptEntry> entries) {
    // Some sites roll once more for the loser.
    const auto counts = [](const TranscriptEntry& entry) {
      return entry.kind != EntryKind::kRoll || (entry.play && !entry.play->empty());
    };
    if (const auto count = std::ranges::count_if(entries, counts); count > 0) {
      ++fit_.faults;
      remarks_.place = std::ranges::find_if(entries, counts)->place;
      replay_.note_surplus("; " + std::to_string(count) + " of its actions are left out");
    }
  }

  void note_break(const Break& lost, std::size_t left_out) {
    ++fit_.faults;
    if (!fit_.first_break) {
      fit_.first_break.emplace(remarks_.place, lost.what(), fit_.actions_read);
    }
    replay_.break_off(
        lost, filled(left_out == 0 ? "" : ", and {count} more of its actions cannot be followed",
                     {{"count", left_out}}));
  }

  void act(const TranscriptEntry& entry, bool is_last) {
    switch (entry.kind) {
      case EntryKind::kRoll:
        roll(entry);
        play(entry, is_last);
        break;
      case EntryKind::kDouble: offer_cube(entry); break;
      case EntryKind::kTake:
      case EntryKind::kDrop:
      case EntryKind::kBeaver: answer_cube(static_cast<ActionKind>(entry.kind)); break;
      default: throw Break(entry.play.value_or(""));
    }
  }

  void offer_cube(const TranscriptEntry& entry) {
    replay_.give_turn(game_.now().offer ? std::nullopt : entry.player);
    replay_.turn_cube(ActionKind::kDouble);
    if (const int offered = game_.now().offer.value().value();
        entry.value && *entry.value != offered) {
      remarks_.note(filled("the cube goes to {offered}, not {stated}",
                           {{"offered", offered}, {"stated", *entry.value}}));
    }
  }

  /// Its column is not needed, and is often wrong.
  void answer_cube(ActionKind kind) {
    if (game_.now().offer) {
      game_.turn_cube(kind);  // A beaver that the terms forbid is a fault of the whole record.
    } else {
      replay_.turn_cube(kind);
    }
  }

  void roll(const TranscriptEntry& entry) {
    if (const std::optional<CubeOffer> offer = game_.now().offer) {
      if (offer->beavers == 0) {  // Files do leave out the take of a beaver.
        remarks_.note("an unanswered double counts as taken");
      }
      game_.turn_cube(ActionKind::kTake);
    }
    replay_.give_turn(entry.player);
    const GameState& now = game_.now();
    if ((!entry.before.is_null() && !shows_board(entry.before, now.position.board)) ||
        (entry.value && *entry.value != now.stakes.cube)) {
      throw Break("the board or the cube is set by hand");
    }
    replay_.roll(entry.dice);
  }

  void play(const TranscriptEntry& entry, bool is_last) {
    if (const std::optional<std::string> text = own_play(entry, is_last)) {
      ++(replay_.play(*text) ? fit_.legal : fit_.faults);
    }
  }

  /// In the mover's own numbers. None if the dice stay on the table.
  std::optional<std::string> own_play(const TranscriptEntry& entry, bool is_last) {
    const Position& position = game_.now().position;
    const Dice dice = game_.now().dice.value();
    if (!entry.after.is_null()) {
      return found(play_to(sides_from_json(entry.after), position, dice),
                   "no play gives the board that follows");
    }
    if (!entry.play || entry.play->empty()) {
      const std::vector<Play> plays = position.legal_plays(dice);
      if (is_last && (!entry.play || plays.front() != Play::none())) {
        return std::nullopt;  // The game was given up, or the record ends.
      }
      if (!entry.play && plays.size() > 1) {
        throw Break("the play is not recorded");
      }
      return entry.play ? "" : play_text(position, plays.front());
    }
    const std::string& play = *entry.play;
    if (const std::optional<std::string> board = snowie_board(play)) {
      return found(play_to_snowie(*board, position),
                   "no play gives the position of this illegal play");
    }
    std::optional<FileNumbering>& numbering = numberings_[game_.now().player.value()];
    if (!numbering && play.find_first_of(kDigits) != play.npos) {
      numbering = FileNumbering::of_play(play, position, dice);
    }
    return numbering ? numbering->to_own(play, position.rules.variant) : play;
  }

  static std::string found(const std::optional<std::string>& play, const char* otherwise) {
    if (!play) {
      throw Break(otherwise);
    }
    return *play;
  }

  GameRecord& game_;
  GameReplay& replay_;
  Remarks& remarks_;
  Fit& fit_;
  std::array<std::optional<FileNumbering>, 2> numberings_{};
};

/// A transcript's games, played under the terms of one match. Throws Misfit.
class Reading {
 public:
  Reading(const Transcript& transcript, Match empty)
      : match(std::move(empty)),
        remarks_{.faults = Faults::kWarn,
                 .players = {quoted_text(match.players[0], 40), quoted_text(match.players[1], 40)},
                 .warnings = std::move(match.warnings)} {
    const std::vector<GameTranscript>& games = transcript.games;
    for (std::size_t index = 0; index < games.size(); ++index) {
      read_game(games[index], index > 0 ? &games[index - 1] : nullptr,
                index + 1 < games.size() ? &games[index + 1] : nullptr);
    }
    match.warnings = std::move(remarks_.warnings);
  }

  Match match;
  Fit fit;
  bool shows_jacoby_rule = false;  ///< In money play, an undoubled gammon was scored as one point.

 private:
  void read_game(const GameTranscript& written, const GameTranscript* previous,
                 const GameTranscript* following) {
    GameRecord& game = followed(written, previous);
    GameReplay replay(game, written.number, remarks_);
    remarks_.place = written.place;
    if (written.broken_off && !game.now().ending) {
      replay.end_as_broken_off();
    }
    const StatedResult result = stated_result(written, following, match.length());
    const bool as_by_jacoby =
        game.now().stakes.cube == 1 && game.now().points > 1 && result.points == 1;
    shows_jacoby_rule |= as_by_jacoby && match.length() == 0;
    if (const std::optional<std::string> remark = apply_result(game, replay, written, result)) {
      remarks_.note(
          replay.name() + " " + *remark +
          (as_by_jacoby ? "; for money play with the Jacoby rule, give --money --jacoby" : ""));
    } else if (const std::optional<std::string> other =
                   remark_on_result_line(game.now(), written)) {
      remarks_.note(replay.name() + " " + *other);
    }
  }

  /// The next game of the match, played as far as it can be.
  GameRecord& followed(const GameTranscript& written, const GameTranscript* previous) {
    remarks_.place = written.place;
    try {
      GameRecord& game = begun(written, previous);
      GameReplay replay(game, written.number, remarks_);
      GameFollower(game, replay, remarks_, fit).follow(written);
      return game;
    } catch (const Error& error) {
      throw Misfit(remarks_.place, error.what(), fit.actions_read);
    }
  }

  GameRecord& begun(const GameTranscript& written, const GameTranscript* previous) {
    const StatedScore stated = written.score.value_or(StatedScore{});
    const bool follows_on =
        written.number == std::int64_t{previous != nullptr ? previous->number : 0} + 1;
    if (previous != nullptr) {
      check_sequence(written, *previous, follows_on);
    }
    NewGame game{.position = first_board(written), .owner = written.owner};
    const MatchScore score{static_cast<int>(within(stated[0], 0, kMostPoints, "a score")),
                           static_cast<int>(within(stated[1], 0, kMostPoints, "a score"))};
    game.score = score;
    game.cube = static_cast<int>(within(written.cube, 1, kLargestCube, "cube"));
    game.crawford = match.length() > 0 && written.cube == 1 ? written.crawford : false;
    if (!written.crawford && written.count(EntryKind::kDouble) > 0) {
      game.crawford = false;
      if (previous != nullptr && follows_on && match.is_crawford_game(score)) {
        remarks_.note("the cube is turned in the Crawford game");
      }
    }
    GameRecord& record = match.new_game(game);
    record.number = follows_on ? std::nullopt : std::optional(written.number);
    if (written.starter) {
      record.start_with(*written.starter);
    }
    return record;
  }

  void check_sequence(const GameTranscript& written, const GameTranscript& previous,
                      bool follows_on) {
    const auto [first, second] = written.score.value_or(StatedScore{});
    const MatchScore counted = match.score();
    if (previous.score && match.length() > 0) {
      if (match.winner() && std::max(first, second) < std::max(counted[0], counted[1]) &&
          written.number <= previous.number) {
        throw ParseError("unreadable", "another match begins here; a file can hold only one");
      }
      if (const StatedScore& last = *previous.score; first < last[0] || second < last[1]) {
        throw ParseError(
            "unreadable", "the score falls from {last} to {next}",
            {{"last", score_text(last[0], last[1])}, {"next", score_text(first, second)}});
      }
    }
    if (!follows_on) {
      remarks_.note(filled("game {game} follows game {previous}",
                           {{"game", written.number}, {"previous", previous.number}}));
    } else if (match.length() > 0 && match.games().back()->now().winner &&
               (first != counted[0] || second != counted[1])) {
      remarks_.note(wrong_score(score_text(first, second), match));
    }
  }

  /// None unless the game is set up. nardy's own files give text, and only for such a game.
  [[nodiscard]] std::optional<Position> first_board(const GameTranscript& written) const {
    if (written.board.is_string()) {
      return position_of(sides_of(parse_position(written.board.string()).board), match.rules());
    }
    if (written.board.is_null() || written.begins_from(match.terms().start.board)) {
      return std::nullopt;
    }
    return position_of(sides_from_json(written.board), match.rules());
  }

  Remarks remarks_;
};

/// Throws Misfit.
Reading reading_from(const Position& start, const Transcript& transcript, bool cube_known) {
  const std::optional<bool> jacoby = tag_switch(transcript.tags, "jacoby");
  Reading reading(transcript, empty_match(transcript, start, jacoby == true, cube_known));
  if (!jacoby && reading.shows_jacoby_rule && reading.match.terms().stakes.has_cube()) {
    reading = Reading(transcript, empty_match(transcript, start, true, cube_known));
  }
  reading.fit.require_plausible();
  return reading;
}

}  // namespace

Match match_from_transcript(Transcript transcript, const Json& terms) {
  if (transcript.is_mat) {
    apply_mat_conventions(transcript);
  }
  const bool cube_known = apply_terms(transcript, terms);
  std::optional<Reading> best;
  std::vector<Misfit> misfits;
  for (const Position& start : likely_starts(transcript, terms["rules"])) {
    try {
      Reading reading = reading_from(start, transcript, cube_known);
      if (!best || reading.fit.beats(best->fit)) {
        best = std::move(reading);
      }
    } catch (const Misfit& misfit) {
      misfits.push_back(misfit);
    }
    if (best && best->fit.faults == 0) {
      break;
    }
  }
  if (!best) {
    throw Misfit(*std::ranges::max_element(misfits, {}, &Misfit::actions_read));
  }
  // A wrong game breaks off early, and so never meets the fault that the right one found.
  for (const Misfit& misfit : misfits) {
    if (best->fit.first_break && misfit.actions_read > (2 * best->fit.legal) + kFewTurns) {
      throw Misfit(misfit);
    }
  }
  return std::move(best->match);
}

}  // namespace nardy
