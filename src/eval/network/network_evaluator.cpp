// Judges with the trained networks, and leaves to the tables what they know better.
#include <algorithm>
#include <utility>

#include "eval/endings/endings.hpp"
#include "eval/evaluator.hpp"
#include "eval/network/inference.hpp"
#include "eval/network/luck.hpp"
#include "eval/network/pruning.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

/// In a decided game, what separates the plays is the network's noise. Without it they tie, and
/// the one that finishes soonest is chosen.
Chances rounded_if_decided(const Chances& chances) {
  constexpr float kNoise = 3e-4F;
  std::array<float, kChanceCount> values = chances.to_array();
  for (float& value : values) {
    if (value > kNoise && value < 1 - kNoise) {
      return chances;
    }
    value = static_cast<float>(value > kNoise);
  }
  return Chances::from_array(values.data());
}

class NetworkEvaluator final : public Evaluator {
 public:
  NetworkEvaluator(const Rules& rules, std::shared_ptr<const Network> network,
                   std::size_t cache_slots, Methods methods, Solving solving)
      : rules_(rules),
        network_(std::move(network)),
        inference_(rules, network_->evaluators, network_->buckets),
        pruner_(rules.variant, network_->pruning),
        endings_(rules, solving),
        cache_(cache_slots),
        rounds_decided_games_(methods.rounds_decided_games) {}

  void evaluate(std::span<const Query> queries, std::span<Chances> chances) override {
    wanted_.clear();
    for (std::uint32_t i = 0; i < queries.size(); ++i) {
      if (endings_.knows(*queries[i].board, chances[i])) {
        continue;
      }
      Slot* const slot = cache_.empty()
                             ? nullptr
                             : &cache_[BoardKey(*queries[i].board).hash() & (cache_.size() - 1)];
      prefetch(slot, sizeof(Slot));
      wanted_.push_back({.query = i, .answer = kNoAnswer, .slot = slot});
    }
    pending_.clear();
    for (Wanted& wanted : wanted_) {
      look_up(queries[wanted.query], wanted, chances[wanted.query]);
    }
    const std::int32_t* const logits = inference_.run(pending_);
    for (const auto [query, answer, slot] : wanted_) {
      if (answer == kNoAnswer) {
        continue;
      }
      chances[query] = chances_of(*queries[query].board, logits + (answer * inference_.stride()));
      if (slot != nullptr && slot->answer == answer) {
        slot->chances = chances[query];
        slot->answer = kNoAnswer;
      }
    }
  }

  void shortlist(Query query, const PlayList& plays, Breadth breadth,
                 std::vector<Play>& kept) override {
    if (breadth == Breadth::kAll || plays.size() == 1 || !pruning_applies(*query.board)) {
      Evaluator::shortlist(query, plays, breadth, kept);
    } else {
      pruner_.shortlist(query, plays, limits_of(breadth), kept);
    }
  }

  std::optional<Chances> exact(const Board& board) override { return endings_.exact(board); }

  /// The luck network is not trained where the tables apply.
  [[nodiscard]] bool estimates_luck(const Board& board) const override {
    return network_->luck && !both_home(board);
  }

  void estimate_luck(std::span<const Query> queries, std::span<RollLuck> lucks) override {
    if (queries.empty() || !network_->luck) {
      return;
    }
    if (!luck_) {
      luck_ = std::make_unique<Inference>(rules_, std::span(&*network_->luck, 1));
    }
    const std::int32_t* const outputs = luck_->run(queries);
    for (std::size_t i = 0; i < queries.size(); ++i) {
      lucks[i] = luck_from(outputs + (i * luck_->stride()), possible(*queries[i].board));
    }
  }

 private:
  static constexpr std::uint32_t kNoAnswer = ~std::uint32_t{0};

  struct alignas(64) Slot {
    BoardKey key;
    Chances chances;
    std::uint32_t answer = kNoAnswer;  ///< Within a call, the place in `pending_` that fills it.
  };

  /// A query that the tables cannot answer.
  struct Wanted {
    std::uint32_t query;
    std::uint32_t answer;  ///< Its place in `pending_`, unless the cache had it.
    Slot* slot;
  };

  /// Answers from the cache, or else queues the board for the network, once however often it comes.
  void look_up(const Query& query, Wanted& wanted, Chances& chances) {
    if (Slot* const slot = wanted.slot) {
      const BoardKey key(*query.board);
      if (slot->key == key) {
        wanted.answer = slot->answer;
        chances = slot->chances;
        return;
      }
      slot->key = key;
      slot->answer = static_cast<std::uint32_t>(pending_.size());
    }
    wanted.answer = static_cast<std::uint32_t>(pending_.size());
    pending_.push_back(query);
  }

  [[nodiscard]] PruneLimits limits_of(Breadth breadth) const {
    constexpr PruneLimits kNarrowest{.plays = 2, .margin = 0.02};
    if (breadth == Breadth::kNarrowest) {
      return kNarrowest;
    }
    return breadth == Breadth::kNarrow ? network_->pruning.narrow : network_->pruning.wide;
  }

  /// The pruning network never saw the last turns, and the tables are as quick as it is.
  [[nodiscard]] bool pruning_applies(const Board& board) const {
    return (network_->knows_options || rules_.checkers == kMaxCheckers) && !both_home(board) &&
           rules_.checkers - board.mine.off() > 4;
  }

  [[nodiscard]] Chances possible(const Board& board) const {
    return with_game(rules_, [&]<Game G>(const G&) { return possible_endings<G>(board); });
  }

  /// Each output is conditional on the one before, so the chances are always consistent.
  [[nodiscard]] Chances chances_of(const Board& board, const std::int32_t* logits) const {
    const Chances can = possible(board);
    const auto share = [&](float whole, int output, float is_possible) {
      return is_possible > 0 ? whole * logistic(logits[output]) : 0;
    };
    Chances chances{.win = logistic(logits[0])};
    chances.win_gammon = share(chances.win, 1, can.win_gammon);
    chances.win_backgammon = share(chances.win_gammon, 2, can.win_backgammon);
    chances.lose_gammon = share(1 - chances.win, 3, can.lose_gammon);
    chances.lose_backgammon = share(chances.lose_gammon, 4, can.lose_backgammon);
    return rounds_decided_games_ ? rounded_if_decided(chances) : chances;
  }

  Rules rules_;
  std::shared_ptr<const Network> network_;
  Inference inference_;
  std::unique_ptr<Inference> luck_;  ///< Made when a rollout first needs it.
  Pruner pruner_;
  Endings endings_;
  std::vector<Slot> cache_;
  std::vector<Wanted> wanted_;
  std::vector<Query> pending_;
  bool rounds_decided_games_;
};

}  // namespace

Model network_model(std::shared_ptr<const Network> network, Behaviour behaviour, Solving solving) {
  const auto make = [=, network = std::move(network)](const Rules& rules, std::size_t cache_slots) {
    if (network->variant != rules.variant) {
      throw InvalidArgument("other_game", "the network was trained for the other game");
    }
    return std::make_unique<NetworkEvaluator>(rules, network, cache_slots, methods_of(behaviour),
                                              solving);
  };
  return {.make = make, .has_tables = true, .behaviour = behaviour};
}

}  // namespace nardy
