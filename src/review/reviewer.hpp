// Reviewing a match a little at a time, so that a caller can show progress, stop and go on.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "review/judge.hpp"

namespace nardy {
class Match;
}

namespace nardy::review {

/// An option that is given beats the effort's. Only the effort and the depth are read.
Method method_for(const Options& options, Judgement judgement);

/// The result does not depend on the threads, or on how the work is cut up.
class Reviewer {
 public:
  Reviewer(const Match& match, const Method& method);

  /// A review that was searched before. The deep effort settles it, and any other leaves it be.
  Reviewer(Review searched, const Method& method);

  [[nodiscard]] bool finished() const { return next_ == end_; }

  /// Whether the search is over, and rollouts are next.
  [[nodiscard]] bool is_settling() const { return next_ >= decisions_.size(); }

  /// On one thread it searches one decision, or plays one round of a rollout. On more it searches
  /// the rest of a game, or plays a whole rollout, and tells its progress by the heartbeat.
  void advance(const Execution& execution);

  [[nodiscard]] bool is_between_games() const;

  /// In decisions, which the deep effort goes through twice. A heartbeat may ask for it.
  [[nodiscard]] Progress progress() const;

  /// Every game, with no choices for a decision that is still to be searched.
  [[nodiscard]] const Review& review() const { return review_; }

  /// Only the games that have been searched to their end.
  [[nodiscard]] Review so_far() const;

  // A checkpoint keeps a game at a time. These are for the game that is next in unfinished work.

  [[nodiscard]] const GameReview& next_game() const;

  /// A digest of all that decides what this pass makes of the game.
  [[nodiscard]] std::string game_key() const;

  /// Judges the game, with a heartbeat after each decision at the latest.
  const GameReview& finish_game(const Execution& execution);

  /// Takes what finish_game() gave under the same key. Throws InvalidArgument if it does not fit.
  void restore_game(std::vector<Decision> judged);

 private:
  void begin(std::size_t first);
  [[nodiscard]] std::size_t decided_in_game() const;
  void search_to(std::size_t limit, const Execution& execution);
  void roll_out(const Execution& execution);
  void pass_to(std::size_t step);

  Review review_;
  Method method_;
  std::shared_ptr<const Engine> engine_;
  std::vector<Decision*> decisions_;          ///< Those of `review_`, in order.
  std::vector<Circumstances> circumstances_;  ///< One for each of them.

  // A step is the index of a decision in the search, and then that plus their number in rollouts.
  std::size_t first_ = 0;
  std::size_t next_ = 0;
  std::size_t end_ = 0;
  std::atomic<std::size_t> searched_ahead_ = 0;  ///< By threads, beyond `next_`.
  std::optional<Analysis> rollout_;
};

/// For a match that has an `earlier` review. That one stays, if a search would add nothing to it.
/// Otherwise the new one has at least its depth, its effort and its shipped network.
std::unique_ptr<Reviewer> reviewer_after(Review earlier, const Match& match, Method method);

}  // namespace nardy::review
