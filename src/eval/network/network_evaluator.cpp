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

template <Game G>
class NetworkEvaluator final : public Evaluator {
 public:
  NetworkEvaluator(const G& game, std::shared_ptr<const Network> network, std::size_t cache_slots,
                   Behaviour behaviour, Solving solving)
      : game_(game),
        network_(std::move(network)),
        inference_(game, network_->evaluators),
        pruner_(network_->pruning),
        endings_(game, solving),
        cache_(cache_slots),
        rounds_off_(behaviour != Behaviour::kFirst) {
    if (network_->luck) {
      luck_.emplace(game, *network_->luck);
    }
  }

  void evaluate(std::span<const Board> boards, std::span<Chances> chances) override {
    std::ranges::transform(boards, chances.begin(), [&](const Board& board) {
      const std::optional<Chances> known = endings_.known(board);
      return known ? *known : remembered(board);
    });
  }

  void shortlist(const Board& board, const PlayList& plays, Breadth breadth,
                 std::vector<Play>& kept) override {
    if (breadth == Breadth::kAll || plays.size() == 1 || !pruning_applies(board)) {
      Evaluator::shortlist(board, plays, breadth, kept);
      return;
    }
    const PruneLimits limits = limits_of(breadth);
    const std::span<const std::int32_t> scores = pruner_.score(board, plays);
    const std::int64_t floor =
        std::ranges::max(scores) - static_cast<std::int64_t>(limits.margin * kScorePerPoint);

    // Score and play share a word, so that the order is total and the same everywhere.
    std::int64_t* end = survivors_.data();
    const std::int32_t* score = scores.data();
    plays.for_each([&](Play play) {
      *end = (std::int64_t{*score} << 32) | play.bits();
      end += static_cast<int>(*score++ >= floor);
    });
    const std::span survivors(survivors_.data(), end);
    const auto best = survivors.first(std::min(survivors.size(), limits.plays));
    if (best.size() < survivors.size()) {
      std::ranges::partial_sort(survivors, survivors.begin() + std::ssize(best), std::greater());
    }
    for (const std::int64_t survivor : best) {
      kept.emplace_back(static_cast<std::uint32_t>(survivor));
    }
  }

  std::optional<Chances> exact(const Board& board) override { return endings_.exact(board); }

  std::optional<RollLuck> estimate_luck(const Board& board) override {
    // The luck network is not trained where the tables apply.
    return luck_ && !Endings<G>::both_home(board) ? std::optional(luck_->estimate(board))
                                                  : std::nullopt;
  }

 private:
  struct Slot {
    BoardKey key;
    Chances chances;
  };

  [[nodiscard]] PruneLimits limits_of(Breadth breadth) const {
    constexpr PruneLimits kNarrowest{.plays = 2, .margin = 0.02};
    if (breadth == Breadth::kNarrowest) {
      return kNarrowest;
    }
    return breadth == Breadth::kNarrow ? network_->pruning.narrow : network_->pruning.wide;
  }

  /// The pruning network never saw the last turns, and the tables are as quick as it is.
  [[nodiscard]] bool pruning_applies(const Board& board) const {
    return (network_->knows_options || game_.rules().checkers == kMaxCheckers) &&
           !Endings<G>::both_home(board) && game_.rules().checkers - board.mine.off() > 4;
  }

  Chances remembered(const Board& board) {
    if (cache_.empty()) {
      return infer(board);
    }
    const BoardKey key(board);
    Slot& slot = cache_[BoardKey::Hash()(key) & (cache_.size() - 1)];
    if (slot.key != key) {
      slot = {.key = key, .chances = infer(board)};
    }
    return slot.chances;
  }

  Chances infer(const Board& board) {
    std::array<std::int32_t, kOutputTile> logits;
    inference_.run(network_->buckets.of(game_, board), board, logits.data());

    // Each output is conditional on the one before, so the chances are always consistent.
    const Chances possible = possible_endings<G>(board);
    Chances chances{.win = logistic(logits[0])};
    chances.win_gammon = chances.win * logistic(logits[1]) * possible.win_gammon;
    chances.win_backgammon = chances.win_gammon * logistic(logits[2]) * possible.win_backgammon;
    chances.lose_gammon = (1 - chances.win) * logistic(logits[3]) * possible.lose_gammon;
    chances.lose_backgammon = chances.lose_gammon * logistic(logits[4]) * possible.lose_backgammon;
    return rounds_off_ ? rounded_if_decided(chances) : chances;
  }

  /// In a decided game, what separates the plays is the network's noise. Without it they tie, and
  /// the one that finishes soonest is chosen.
  static Chances rounded_if_decided(const Chances& chances) {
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

  G game_;
  std::shared_ptr<const Network> network_;
  Inference<G> inference_;
  Pruner<G> pruner_;
  std::array<std::int64_t, kMaxPlays> survivors_;
  Endings<G> endings_;
  std::vector<Slot> cache_;
  std::optional<LuckEstimator<G>> luck_;
  bool rounds_off_;
};

}  // namespace

Model network_model(std::shared_ptr<const Network> network, Behaviour behaviour, Solving solving) {
  const auto make = [=, network = std::move(network)](const Rules& rules, std::size_t cache_slots) {
    if (network->variant != rules.variant) {
      throw InvalidArgument("other_game", "the network was trained for the other game");
    }
    return with_game(rules, [&]<Game G>(const G& game) -> std::unique_ptr<Evaluator> {
      return std::make_unique<NetworkEvaluator<G>>(game, network, cache_slots, behaviour, solving);
    });
  };
  return {.make = make, .has_tables = true, .behaviour = behaviour};
}

}  // namespace nardy
