// What a caller may ask for, the defaults and the limits, and the settings that they come to.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "rules/board.hpp"
#include "rules/dice.hpp"
#include "rules/opening.hpp"
#include "rules/stakes.hpp"
#include "support/error.hpp"
#include "support/json.hpp"

namespace nardy {

inline constexpr int kSearchDepth = 2;
inline constexpr std::int64_t kDefaultTrials = 1296;
inline constexpr std::int64_t kMostShortTrials = 576;  ///< Of the normal effort.
inline constexpr int kLatestTruncation = 10'000;
inline constexpr int kMostContenders = 10'000;
inline constexpr int kMostThreads = 4096;

enum class Task : std::uint8_t { kEvaluate, kRollOut, kMoves, kCube };
enum class Policy : std::uint8_t { kNetwork, kGreedy, kRandom };
enum class Effort : std::uint8_t { kQuick, kNormal, kDeep };
enum class Filter : std::uint8_t;

/// In the order of their enums.
inline constexpr std::array kPolicyNames{"network", "greedy", "random"};
inline constexpr std::array kEffortNames{"quick", "normal", "deep"};
inline constexpr std::array kFilterNames{"normal", "wide", "none"};

/// What is left empty takes its value from the effort, or else its default.
struct Options {
  std::optional<Effort> effort{};
  Policy policy = Policy::kNetwork;
  std::optional<int> depth{};
  std::optional<Filter> filter{};
  std::optional<std::int64_t> trials{};
  std::optional<double> target_error{};
  std::optional<bool> variance_reduction{};
  std::optional<int> truncate{};
  std::optional<int> contenders{};
  std::optional<bool> drop_beaten{};
  std::optional<OpeningRule> opening{};  ///< For Task::kRollOut, if the game begins here.
  std::uint64_t seed = 0;
};

/// By the names that Python and the commands use. Other fields are passed over.
/// Throws InvalidArgument.
Options options_from_json(const Json& fields);

struct Request {
  Task task = Task::kEvaluate;
  Board board;
  std::optional<Stakes> stakes{};   ///< None is cubeless, but money play for a cube decision.
  Dice dice{};                      ///< This and the next three are for Task::kMoves.
  std::vector<Board> included{};    ///< The results of moves to judge in full, however bad.
  std::vector<Board> contenders{};  ///< Those that a checkpoint has rolled out so far.
  std::size_t top = SIZE_MAX;       ///< A search reports only so many of the best.
  Options options{};
};

/// Options with nothing left open.
struct Settings {
  Policy policy = Policy::kNetwork;
  bool large_network = false;  ///< Where the caller gives no weights.
  int depth = 0;               ///< Of the search, or of the player of the trials.
  Filter filter{};
  bool short_rollouts = false;  ///< They follow the search where it leaves a verdict in doubt.

  bool rolls_out = false;  ///< If not, the rest mean nothing.
  bool variance_reduction = false;
  int truncate = 0;
  int contenders = 0;  ///< 0 leaves it to the search.
  std::uint64_t seed = 0;
  std::int64_t trials = 0;
  double target_error = 0;  ///< 0 for none.
  bool drop_beaten = false;
  std::optional<OpeningRule> opening{};
};

/// The one place that chooses between a search and a rollout. Throws InvalidArgument.
Settings settings_for(Task task, const Options& options);

}  // namespace nardy
