// The dice of a rollout: a pure function of the seed, the trial and the turn.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "rules/dice.hpp"
#include "support/random.hpp"

namespace nardy {

/// What chance decides in one turn.
struct Draw {
  Dice dice;
  std::uint32_t spare;  ///< Independent bits, with which the random player picks its play.
};

/// Every 36 trials hold each first throw once, and every 1,296 each pair of first two throws.
class TrialDice {
 public:
  /// With `no_first_double`, the first roll is as when each side throws one die.
  TrialDice(std::uint64_t seed, bool no_first_double)
      : key_(scramble(seed)), first_throws_(no_first_double ? kThrows - kFaces : kThrows) {
    // Shuffled by the seed, so that an unfinished cycle favours no roll.
    Random random(~key_);
    shuffle(first_, first_throws_, random);
    shuffle(second_, kThrows, random);
  }

  [[nodiscard]] Draw draw(std::uint64_t trial, int turn) const {
    const std::uint64_t bits = random_at(random_at(key_, trial), turn);
    const auto spare = static_cast<std::uint32_t>(bits >> 32);
    if (turn >= 2) {
      return {.dice = kAllThrows[pick(static_cast<std::uint32_t>(bits), kThrows)], .spare = spare};
    }
    const std::uint64_t place = trial % first_throws_;
    const std::uint64_t cycle = trial / first_throws_;
    return {.dice = turn == 0 ? first_[place] : second_[(place + cycle) % kThrows], .spare = spare};
  }

  /// A fair coin, tossed once for each weight that a trial reaches. Like the dice it is the same
  /// for all candidates, so that it adds little to the error of their differences.
  [[nodiscard]] bool survives(std::uint64_t trial, int weight) const {
    return (random_at(~random_at(key_, trial), weight) >> 63) != 0;
  }

 private:
  using Throws = std::array<Dice, kThrows>;

  /// The doubles come last.
  static constexpr Throws kAllThrows = [] {
    Throws throws{};
    for (int i = 0; i < kThrows; ++i) {
      throws[i] = Dice::of(1 + (i % kFaces), 1 + ((i + 1 + (i / kFaces)) % kFaces));
    }
    return throws;
  }();

  static void shuffle(Throws& throws, int count, Random& random) {
    for (int last = count - 1; last > 0; --last) {
      std::swap(throws[last], throws[random.below(last + 1)]);
    }
  }

  std::uint64_t key_;
  int first_throws_;
  Throws first_ = kAllThrows;
  Throws second_ = kAllThrows;
};

}  // namespace nardy
