#include "rules/legality.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <string>
#include <tuple>
#include <vector>

#include "rules/game.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

using std::to_string;

std::string spell(Point point) { return std::string(point_name(point)); }

std::string spell(Point from, Point to) { return spell(from) + "/" + spell(to); }

std::string spell(Dice dice) { return to_string(dice.high) + "-" + to_string(dice.low); }

/// A step, and the hop that it is part of.
struct Piece {
  Step step;
  Hop hop;
};

/// One order of the written steps, followed as far as the rules let it go.
struct Reading {
  Board board;               ///< After the lawful steps; the mover is still on roll.
  Play play = Play::none();  ///< Every step, lawful or not.
  Reason fault = Reason::kLegal;
  Step culprit{};
  int lawful_steps = 0;
  int left_head = 0;
  int stray_hits = 0;  ///< Hits on the way that no mark asks for, less those that one does.

  /// Report the fault of the order of steps that got furthest. "No checker there" comes last, since
  /// legal steps in a wrong order give it too.
  [[nodiscard]] auto rank() const {
    return std::tuple(fault != Reason::kLegal, play.size() - lawful_steps,
                      fault == Reason::kNoChecker, stray_hits, play.size());
  }
};

template <Game G>
class MoveChecker {
 public:
  MoveChecker(const G& game, const Board& board, Dice dice, Numbering shown)
      : game_(game), board_(board), dice_(dice), shown_(shown) {
    game.generate(board, dice, plays_);
    if constexpr (G::kHasHeadRule) {
      head_limit_ = game.head_limit(board, dice);
    }
    if constexpr (G::kHasBlockRule) {
      forbidden_ = game.forbidden_blocks(board);
    }
  }

  Verdict judge(std::span<const Hop> hops) {
    if (std::ranges::all_of(hops, [](Hop hop) { return hop.from > hop.to; })) {
      for (const int first_die : {dice_.high, dice_.low}) {
        if (std::vector<Piece> pieces; split(hops, first_die, pieces)) {
          read_in_every_order(pieces);
        }
      }
    }
    if (readings_.empty()) {
      return misfit(hops);
    }
    const Reading& best = *std::ranges::min_element(readings_, {}, &Reading::rank);
    if (best.fault != Reason::kLegal) {
      return explain(best);
    }
    Verdict verdict{.play = listed(best.board)};
    for (const Reading& other : readings_) {
      if (other.rank() == best.rank() && other.board != best.board) {
        verdict.rival = listed(other.board);
      }
    }
    return verdict;
  }

 private:
  /// Takes the hops apart into steps, starting with `die`. False if they do not fit.
  [[nodiscard]] bool split(std::span<const Hop> hops, int die, std::vector<Piece>& pieces) const {
    for (const Hop hop : hops) {
      for (Point at = hop.from; at != hop.to; at = pieces.back().step.to()) {
        const Step step{.from = at, .die = die};
        if (step.to() < hop.to || std::ssize(pieces) == dice_.steps()) {
          return false;
        }
        pieces.push_back({.step = step, .hop = hop});
        die = dice_.high + dice_.low - die;
      }
    }
    return true;
  }

  /// Even the steps of one hop may swap places, when a second checker stands on its way.
  void read_in_every_order(const std::vector<Piece>& pieces) {
    std::vector<std::size_t> order(pieces.size());
    std::iota(order.begin(), order.end(), 0);
    for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
      Reading reading{.board = board_};
      for (const std::size_t index : order) {
        reading.play = reading.play.then(pieces[index].step);
        if (reading.fault == Reason::kLegal) {
          take(reading, pieces[index].step, pieces[index].hop);
        }
      }
      readings_.push_back(concluded(reading));
    }
  }

  void take(Reading& reading, Step step, Hop hop) const {
    reading.culprit = step;
    reading.fault = fault_of(reading, step);
    if (reading.fault != Reason::kLegal) {
      return;
    }
    const PointSet targets = G::facing_set(reading.board.theirs.occupied);
    if (step.to() != hop.to && contains(targets, step.to())) {
      reading.stray_hits += hop.marked && !contains(targets, hop.to) ? -1 : 1;
    }
    G::step(reading.board, step);
    reading.left_head += static_cast<int>(step.from == kHead);
    if (!game_.rules().block_in_passing && blocks_made(reading) != 0) {
      reading.fault = Reason::kSixBlock;
    } else {
      ++reading.lawful_steps;
    }
  }

  [[nodiscard]] Reason fault_of(const Reading& reading, Step step) const {
    const Side& side = reading.board.mine;
    if (!contains(side.occupied, step.from)) {
      return Reason::kNoChecker;
    }
    if (contains(side.occupied, kBar) && step.from != kBar) {
      return Reason::kBarFirst;
    }
    if (step.to() == kOff) {
      if (!side.all_home()) {
        return Reason::kNotAllHome;
      }
      return step.die > step.from && side.rearmost() > step.from ? Reason::kHigherChecker
                                                                 : Reason::kLegal;
    }
    if (step.from == kHead && reading.left_head == head_limit_) {
      return Reason::kHeadRule;
    }
    return contains(G::open_against(reading.board.theirs), step.to()) ? Reason::kLegal
                                                                      : Reason::kClosedPoint;
  }

  /// Applies the rules that speak of the whole turn.
  [[nodiscard]] Reading concluded(Reading reading) const {
    if (reading.fault != Reason::kLegal || reading.board.finished()) {
      return reading;
    }
    const Play fullest = plays_[0];
    if (blocks_made(reading) != 0) {
      reading.fault = Reason::kSixBlock;
    } else if (reading.play.size() < fullest.size()) {
      reading.fault = Reason::kDiceUnused;
    } else if (fullest.size() == 1 && reading.play.last().die != fullest.last().die) {
      reading.fault = Reason::kLargerDie;
    }
    return reading;
  }

  [[nodiscard]] PointSet blocks_made(const Reading& reading) const {
    return LongNardy::blocks(reading.board.mine.occupied) & forbidden_;
  }

  /// A win with a die to spare may skip a hit that the whole roll makes, and is the same win.
  [[nodiscard]] Play listed(const Board& result) const {
    Play found = Play::none();
    plays_.for_each([&](Play play) {
      const Board board = after<G>(board_, play).swapped();
      if (board == result || (found == Play::none() && result.finished() && board.finished())) {
        found = play;
      }
    });
    return found;
  }

  [[nodiscard]] Verdict misfit(std::span<const Hop> hops) const {
    constexpr Reason kReason = Reason::kWrongDistance;
    if (std::ssize(hops) > dice_.steps()) {
      return Verdict::illegal(
          kReason, "a roll of {dice} has {steps} steps, not {written}",
          {{"dice", spell(dice_)}, {"steps", dice_.steps()}, {"written", hops.size()}});
    }
    std::string written;
    for (const Hop hop : hops) {
      const std::string spelt = spell(shown_(hop.from), shown_(hop.to));
      if (hop.from <= hop.to) {
        return Verdict::illegal(
            kReason, spelt + " does not go forward: checkers move from {first} towards {last}",
            {{"from", shown_(hop.from)},
             {"to", shown_(hop.to)},
             {"first", shown_(kHead)},
             {"last", shown_(1)}});
      }
      written += spelt + " ";
    }
    return Verdict::illegal(kReason, written + "does not fit a roll of {dice}",
                            {{"dice", spell(dice_)}});
  }

  [[nodiscard]] Verdict explain(const Reading& reading) const {
    const Point from = shown_(reading.culprit.from);
    const Point to = shown_(reading.culprit.to());
    const Point rearmost = shown_(reading.board.mine.rearmost());
    const auto of_step = [&](const std::string& cause, Details details = {}) {
      Verdict verdict = Verdict::illegal(reading.fault, cause, details);
      verdict.error->locate(spell(from, to) + ": ", {{"from", from}, {"to", to}});
      return verdict;
    };
    switch (reading.fault) {
      case Reason::kNoChecker:
        return of_step("the mover has no checker on " + (from == kBar ? "the bar" : spell(from)));
      case Reason::kBarFirst: return of_step("the checker on the bar must enter first");
      case Reason::kClosedPoint: return of_step("the opponent holds point " + spell(to));
      case Reason::kHeadRule:
        return of_step(head_limit_ == 1 ? "only one checker may leave the head this turn"
                                        : "only two checkers may leave the head this turn",
                       {{"limit", head_limit_}});
      case Reason::kNotAllHome:
        return of_step("bearing off needs every checker home, and one is on {point}",
                       {{"point", rearmost}});
      case Reason::kHigherChecker:
        return of_step(
            "a {die} cannot bear off from " + spell(from) + " while a checker is on {point}",
            {{"die", reading.culprit.die}, {"point", rearmost}});
      case Reason::kSixBlock: return explain_block(lowest(blocks_made(reading)));
      case Reason::kLargerDie:
        return Verdict::illegal(reading.fault,
                                "only one die can be played, so it must be the larger, the {die}",
                                {{"die", dice_.high}});
      default:
        return Verdict::illegal(
            reading.fault,
            "a roll of {dice} must be played as far as it can: {steps} of its steps, not {written}",
            {{"dice", spell(dice_)},
             {"steps", plays_[0].size()},
             {"written", reading.play.size()}});
    }
  }

  [[nodiscard]] Verdict explain_block(Point first) const {
    std::string cause = "the play makes a block of six from {first} to {last}";
    switch (game_.rules().block) {
      case BlockRule::kAhead: cause += " with no opposing checker past it"; break;
      case BlockRule::kHome: cause += " before an opposing checker is home"; break;
      default: cause += ", which these rules never allow";
    }
    return Verdict::illegal(
        Reason::kSixBlock, cause,
        {{"first", shown_(G::facing(first + 5))}, {"last", shown_(G::facing(first))}});
  }

  G game_;
  Board board_;
  Dice dice_;
  Numbering shown_;
  int head_limit_ = kMaxCheckers;
  PointSet forbidden_ = 0;
  std::vector<Reading> readings_;
  PlayList plays_;
};

}  // namespace

std::vector<Hop> renumbered(std::span<const Hop> hops, Numbering numbering) {
  std::vector<Hop> others(hops.begin(), hops.end());
  for (Hop& hop : others) {
    hop = {.from = numbering(hop.from), .to = numbering(hop.to), .marked = hop.marked};
  }
  return others;
}

std::string_view point_name(Point point) {
  static constexpr std::array<std::string_view, kColumns> kNames{
      "off", "1",  "2",  "3",  "4",  "5",  "6",  "7",  "8",  "9",  "10", "11", "12",
      "13",  "14", "15", "16", "17", "18", "19", "20", "21", "22", "23", "24", "bar"};
  return kNames[point];
}

Verdict Verdict::illegal(Reason reason, std::string_view pattern, Details details) {
  return {.reason = reason, .error = IllegalMove(name_of(reason), pattern, details)};
}

Play Verdict::legal_play() const {
  if (error) {
    throw IllegalMove(*error);
  }
  return play;
}

const char* name_of(Reason reason) {
  static constexpr std::array kNames{
      "legal",     "no_checker",   "wrong_distance", "closed_point", "bar_first",  "head",
      "six_block", "not_all_home", "higher_checker", "dice_unused",  "larger_die", "game_over"};
  return kNames[static_cast<std::size_t>(reason)];
}

Verdict judge(const Rules& rules, const Board& board, Dice dice, std::span<const Hop> hops,
              Numbering shown) {
  for (const Hop hop : hops) {
    if (std::min(hop.from, hop.to) < kOff || std::max(hop.from, hop.to) > kBar) {
      throw InvalidArgument("no_such_point", "points are 0 (off) to 25 (the bar), not {from}/{to}",
                            {{"from", hop.from}, {"to", hop.to}});
    }
  }
  if (board.finished()) {
    return Verdict::illegal(Reason::kGameOver, "the game is over");
  }
  return with_game(
      rules, [&](const auto& game) { return MoveChecker(game, board, dice, shown).judge(hops); });
}

}  // namespace nardy
