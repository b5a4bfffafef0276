#include "review/reviewer.hpp"

#include <algorithm>
#include <tuple>

#include "engine/weights/sha256.hpp"
#include "eval/network/network.hpp"
#include "notation/position_text.hpp"
#include "review/outline.hpp"
#include "review/review_json.hpp"

namespace nardy::review {
namespace {

/// So many missed doubles, and none made, suggest that there was no cube.
constexpr int kMissedDoubles = 3;

const Network& network_of(const Judgement& judgement, Variant variant, Size usual) {
  return *(judgement.network ? judgement.network
                             : shipped_network(variant, judgement.size.value_or(usual)));
}

std::optional<std::string> doubt_about_cube(const std::vector<Decision*>& decisions) {
  int missed = 0;
  for (const Decision* decision : decisions) {
    if (decision->played.name == kDouble) {
      return std::nullopt;
    }
    missed += decision->kind == Kind::kDouble && decision->grade() == Grade::kBlunder ? 1 : 0;
  }
  if (missed < kMissedDoubles) {
    return std::nullopt;
  }
  return filled(
      "nobody ever doubles, which counts as {missed} blunders: if there was no cube, give "
      "--no-cube",
      {{"missed", missed}});
}

bool is_same_question(const Decision& one, const Decision& other) {
  return one.game == other.game && one.player == other.player && one.position == other.position &&
         one.stakes == other.stakes && one.dice == other.dice &&
         one.played.name == other.played.name;
}

bool is_same_game(const GameReview& one, const GameReview& other) {
  return one.score == other.score && one.crawford == other.crawford && one.winner == other.winner &&
         one.points == other.points && one.ending == other.ending && one.number == other.number &&
         std::ranges::equal(one.decisions, other.decisions, is_same_question);
}

/// In all that a review has from its record, but for the tags and the warnings.
bool is_same_record(const Review& one, const Review& other) {
  const auto head = [](const Review& each) {
    return std::tie(each.players, each.score, each.winner, each.rules, each.length, each.cube_limit,
                    each.jacoby, each.beavers, each.opening);
  };
  return head(one) == head(other) && std::ranges::equal(one.games, other.games, is_same_game);
}

}  // namespace

Method method_for(const Options& options, Judgement judgement) {
  const bool deep = options.effort == Effort::kDeep;
  const Options search{.effort = deep ? std::nullopt : options.effort, .depth = options.depth};
  const Settings settings = settings_for(Task::kMoves, search);
  return {.depth = settings.depth,
          .short_rollouts = settings.short_rollouts && !deep,
          .deep = deep,
          .judgement = std::move(judgement)};
}

Reviewer::Reviewer(const Match& match, const Method& method) : method_(method) {
  Outline outline = outline_of(match);
  review_ = std::move(outline.review);
  circumstances_ = std::move(outline.circumstances);
  const Network& network = network_of(method.judgement, review_.rules.variant, Size::kDefault);
  review_.depth = method.depth;
  review_.network = network.digest;
  if (const std::optional<std::string> warning = warning_for(network, review_.rules)) {
    review_.warnings.push_back(*warning);
  }
  begin(0);
}

Reviewer::Reviewer(Review searched, const Method& method)
    : review_(std::move(searched)), method_(method) {
  method_.deep = method.deep && !review_.deep;
  begin(SIZE_MAX);
}

void Reviewer::begin(std::size_t first) {
  engine_ = shared_engine(review_.rules, method_.judgement);
  for (GameReview& game : review_.games) {
    for (Decision& decision : game.decisions) {
      decisions_.push_back(&decision);
    }
  }
  circumstances_.resize(decisions_.size());
  for (std::size_t i = 1; i < decisions_.size(); ++i) {
    if (decisions_[i - 1]->played.name == kBeaver && decisions_[i]->kind == Kind::kTake) {
      circumstances_[i].beavers = circumstances_[i - 1].beavers + 1;
    }
  }
  review_.deep = review_.deep || method_.deep;
  next_ = first_ = std::min(first, decisions_.size());
  end_ = decisions_.size() * (method_.deep ? 2 : 1);
}

Progress Reviewer::progress() const {
  return {.done = static_cast<std::int64_t>(next_ + searched_ahead_ - first_),
          .total = static_cast<std::int64_t>(end_ - first_)};
}

Review Reviewer::so_far() const {
  Review part = review_;
  part.deep = finished() && review_.deep;
  if (!is_settling()) {
    part.games.resize(decisions_[next_]->game);
  }
  return part;
}

/// How many decisions of the next game this pass has behind it.
std::size_t Reviewer::decided_in_game() const {
  return decisions_[next_ % decisions_.size()] - next_game().decisions.data();
}

bool Reviewer::is_between_games() const { return finished() || decided_in_game() == 0; }

void Reviewer::advance(const Execution& execution) {
  const std::size_t limit = next_ + next_game().decisions.size() - decided_in_game();
  if (!is_settling()) {
    search_to(execution.threads > 1 ? limit : next_ + 1, execution);
    return;
  }
  while (next_ < limit && !needs_second_opinion(*decisions_[next_ - decisions_.size()])) {
    ++next_;
  }
  if (next_ < limit) {
    roll_out(execution);
  }
}

void Reviewer::search_to(std::size_t limit, const Execution& execution) {
  searched_ahead_ = 0;
  parallel(limit - next_, execution, [&](Worker& worker) {
    for (std::size_t task = 0; worker.next(task); ++searched_ahead_) {
      search_decision(*decisions_[next_ + task], circumstances_[next_ + task], *engine_, method_);
    }
  });
  searched_ahead_ = 0;
  pass_to(limit);
}

void Reviewer::roll_out(const Execution& execution) {
  const std::size_t index = next_ - decisions_.size();
  if (!rollout_) {
    rollout_ = engine_->start(second_opinion(*decisions_[index]), execution);
  } else if (execution.threads > 1) {
    rollout_->finish(execution);
  } else {
    rollout_->advance(execution);
  }
  if (rollout_->finished()) {
    settle(*decisions_[index], circumstances_[index], rollout_->result());
    rollout_.reset();
    ++next_;
  }
}

void Reviewer::pass_to(std::size_t step) {
  next_ = step;
  if (next_ == decisions_.size()) {
    if (const std::optional<std::string> doubt = doubt_about_cube(decisions_)) {
      review_.warnings.push_back(*doubt);
    }
  }
}

const GameReview& Reviewer::next_game() const {
  if (finished()) {
    throw InvalidArgument("review_finished", "the review is finished");
  }
  return review_.games[decisions_[next_ % decisions_.size()]->game];
}

std::string Reviewer::game_key() const {
  const std::vector<Decision>& decisions = next_game().decisions;
  const Size usual = is_settling() ? Size::kLarge : Size::kDefault;
  Json key = Json::array(
      {is_settling(), static_cast<int>(Behaviour::kLatest), review_.depth, method_.short_rollouts,
       network_of(method_.judgement, review_.rules.variant, usual).digest, to_json(decisions)});
  for (std::size_t i = next_; !is_settling() && i < next_ + decisions.size(); ++i) {
    const auto& [opening, after, beavers] = circumstances_[i];
    key.push(opening ? static_cast<int>(*opening) : -1)
        .push(after ? position_text({.rules = review_.rules, .board = *after}) : "");
  }
  return sha256(key.dump());
}

const GameReview& Reviewer::finish_game(const Execution& execution) {
  const GameReview& game = next_game();
  for (const std::size_t limit = next_ + game.decisions.size(); next_ < limit;) {
    advance(execution);
    if (execution.heartbeat) {
      execution.heartbeat(0);
    }
  }
  return game;
}

void Reviewer::restore_game(std::vector<Decision> judged) {
  const std::vector<Decision>& pending = next_game().decisions;
  if (!std::ranges::equal(judged, pending, is_same_question)) {
    throw InvalidArgument("other_game", "these are the decisions of another game");
  }
  for (std::size_t i = 0; i < judged.size(); ++i) {
    *decisions_[(next_ + i) % decisions_.size()] = std::move(judged[i]);
  }
  pass_to(next_ + judged.size());
}

std::unique_ptr<Reviewer> reviewer_after(Review earlier, const Match& match, Method method) {
  std::shared_ptr<const Network>& network = method.judgement.network;
  if (earlier.depth >= method.depth && (!network || earlier.network == network->digest) &&
      is_same_record(earlier, outline_of(match).review)) {
    earlier.tags = match.tags;
    return std::make_unique<Reviewer>(std::move(earlier), method);
  }
  if (!network && earlier.network == shipped_network(earlier.rules.variant, Size::kLarge)->digest) {
    network = shipped_network(match.rules().variant, Size::kLarge);
  }
  method.deep = method.deep || earlier.deep;
  method.short_rollouts = method.short_rollouts && earlier.depth <= method.depth && !method.deep;
  method.depth = std::max(method.depth, earlier.depth);
  return std::make_unique<Reviewer>(match, method);
}

}  // namespace nardy::review
