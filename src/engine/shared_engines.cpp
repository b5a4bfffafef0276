// The engines that are kept for callers who own none.
#include <algorithm>
#include <mutex>

#include "engine/engine.hpp"
#include "eval/evaluator.hpp"
#include "eval/network/network.hpp"
#include "notation/position_text.hpp"
#include "support/lazy.hpp"

namespace nardy {
namespace {

constexpr std::size_t kKept = 16;

struct Entry {
  Judgement judgement;
  std::shared_ptr<const Engine> engine;
};

struct Kept {
  mutable std::mutex mutex;
  mutable std::vector<Entry> entries;  ///< The last used first.
};

std::shared_ptr<const Engine> make_engine(const Rules& rules, const Judgement& judgement) {
  if (judgement == Judgement{}) {
    return std::make_shared<Engine>(rules);
  }
  Model model = judgement.network ? network_model(judgement.network)
                                  : shipped_model(judgement.size.value_or(Size::kDefault));
  if (judgement.noise > 0) {
    model = noisy_model(std::move(model), judgement.noise);
  }
  return std::make_shared<Engine>(rules, std::move(model));
}

}  // namespace

std::shared_ptr<const Engine> shared_engine(const Rules& rules, const Judgement& judgement) {
  const Kept& kept = lazy<Kept>();
  // Nobody waits for the lock, or a child forked while it is held would wait for ever.
  const std::unique_lock lock(kept.mutex, std::try_to_lock);
  if (!lock) {
    return make_engine(rules, judgement);
  }
  std::vector<Entry>& entries = kept.entries;
  auto found = std::ranges::find_if(entries, [&](const Entry& entry) {
    return entry.engine->rules() == rules && entry.judgement == judgement;
  });
  if (found == entries.end()) {
    entries.resize(std::min(entries.size(), kKept - 1));
    found = entries.insert(entries.end(),
                           {.judgement = judgement, .engine = make_engine(rules, judgement)});
  }
  std::rotate(entries.begin(), found, found + 1);
  return entries.front().engine;
}

std::optional<std::string> warning_for(const Network& network, const Rules& rules) {
  if (network.knows(rules)) {
    return std::nullopt;
  }
  return "the network was not trained for '" + rules_text(rules) +
         "', so its estimates may be far out";
}

}  // namespace nardy
