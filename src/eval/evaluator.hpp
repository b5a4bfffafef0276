// What search and rollouts need of whoever judges positions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "eval/chances.hpp"
#include "eval/query.hpp"
#include "support/behaviour.hpp"

namespace nardy {

struct Network;
struct Perceptron;

/// How many plays of a roll an evaluator should look at closely. The narrowest is for
/// measuring luck, where a play that is nearly the best does nearly as well.
enum class Breadth : std::uint8_t { kNarrowest, kNarrow, kWide, kAll };

/// A small ending can take milliseconds to solve, which self-play cannot spare.
enum class Solving : std::uint8_t { kTablesOnly, kSmallEndings };

/// Judges boards, many at a call. It keeps scratch state, so each thread makes its own.
class Evaluator {
 public:
  Evaluator() = default;
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  /// A pure function of each board. A finished game gets its result.
  virtual void evaluate(std::span<const Query> queries, std::span<Chances> chances) = 0;

  Chances evaluate_one(Query query) {
    Chances chances;
    evaluate({&query, 1}, {&chances, 1});
    return chances;
  }

  /// Appends the plays that could be best: all of them, unless it has a quicker way to tell.
  virtual void shortlist(Query /*query*/, const PlayList& plays, Breadth /*breadth*/,
                         std::vector<Play>& kept) {
    plays.for_each([&](Play play) { kept.push_back(play); });
  }

  /// The true cubeless chances, if it knows them.
  virtual std::optional<Chances> exact(const Board& /*board*/) { return std::nullopt; }

  /// Whether it has a quicker way to tell what each roll would change than by playing them all.
  [[nodiscard]] virtual bool estimates_luck(const Board& /*board*/) const { return false; }

  /// Only for boards of which estimates_luck().
  virtual void estimate_luck(std::span<const Query> /*queries*/, std::span<RollLuck> /*lucks*/) {}
};

/// Makes evaluators of one kind. It is shared between threads.
struct Model {
  /// `cache_slots` is a power of two, or 0 where positions seldom come twice.
  std::function<std::unique_ptr<Evaluator>(const Rules& rules, std::size_t cache_slots)> make;

  /// The fewest turns to gather for one call. More than 1 only where a call is costly.
  std::size_t turns_at_once = 1;

  bool has_tables = false;  ///< Whether it leaves bear-offs and small endings to Endings.
  Behaviour behaviour = Behaviour::kLatest;

  /// Gives a game's cube network. Without it, every position has the usual cube efficiency.
  const Perceptron& (*cube_network)(Variant) = nullptr;

  explicit operator bool() const { return static_cast<bool>(make); }
};

/// A trained network, with the bear-off tables and the solver of small endings.
Model network_model(std::shared_ptr<const Network> network,
                    Behaviour behaviour = Behaviour::kLatest,
                    Solving solving = Solving::kSmallEndings);

/// A quick crafted evaluation.
Model greedy_model();

/// `judge` with errors whose standard deviation in an even game is about `noise` points.
Model noisy_model(Model judge, double noise);

/// Fills float[count][5] from `count` board arrays of unfinished games. It may throw.
using BatchFunction =
    std::function<void(const std::uint8_t* boards, std::size_t count, float* chances)>;

/// The user's own evaluation, which is shown thousands of boards at a time.
Model external_model(BatchFunction function);

}  // namespace nardy
