// What a caller may ask for, the defaults and the limits, and the settings that they come to.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "rollout/stopping.hpp"
#include "support/error.hpp"

namespace nardy {

inline constexpr int kSearchDepth = 2;
inline constexpr std::int64_t kDefaultTrials = 1296;
inline constexpr int kLatestTruncation = 10'000;
inline constexpr int kMostContenders = 10'000;
inline constexpr int kMostThreads = 4096;

enum class Task : std::uint8_t { kEvaluate, kRollOut, kMoves, kCube };
enum class Policy : std::uint8_t { kNetwork, kGreedy, kRandom };
enum class Effort : std::uint8_t { kQuick, kNormal, kDeep };

/// What is left empty takes its value from the effort, or else its default.
struct Options {
  std::optional<Effort> effort;
  Policy policy = Policy::kNetwork;
  std::optional<int> depth;
  std::optional<Filter> filter;
  std::optional<std::int64_t> trials;
  std::optional<double> target_error;
  std::optional<bool> variance_reduction;
  std::optional<int> truncate;
  std::optional<int> contenders;
  std::optional<bool> drop_beaten;
  std::uint64_t seed = 0;
};

struct Settings {
  Policy policy = Policy::kNetwork;
  bool large_network = false;  ///< Where the caller gives no weights.
  int depth = 0;               ///< Of the search, or of the player of the trials.
  Filter filter = Filter::kNormal;

  bool rolls_out = false;  ///< If not, the rest mean nothing.
  bool variance_reduction = false;
  int truncate = 0;
  int contenders = 0;  ///< 0 leaves it to the search.
  std::uint64_t seed = 0;
  StopRule stop;
};

/// Throws InvalidArgument.
Settings settings_for(Task task, const Options& options);

/// Whether a network other than the players' must measure luck or judge cut-off trials.
bool needs_judge(const Settings& settings, bool is_duel);

/// `player` and `opponent` have their models and depths. `judge` is given where it is needed.
Job make_job(const Rules& rules, const Settings& settings, Player player,
             std::optional<Player> opponent, std::optional<Model> judge);

}  // namespace nardy
