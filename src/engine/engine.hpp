// The engine as every caller sees it: rules, a judge, and scratch space that is kept between calls.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis.hpp"
#include "engine/weights/shipped.hpp"
#include "rules/rules.hpp"

namespace nardy {

/// Any number of threads may call one engine at once. A search heeds its Execution's heartbeat.
class Engine {
 public:
  /// With the shipped networks: the large one for the deep effort, and otherwise the default one.
  explicit Engine(const Rules& rules);
  Engine(const Rules& rules, Model model);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const Model& model() const;

  /// Searches or rolls out, as the request's options decide. Throws InvalidArgument.
  [[nodiscard]] Result run(const Request& request, const Execution& execution = {}) const;

  /// The same, for a caller that wants to play the trials a round at a time, or elsewhere.
  [[nodiscard]] Analysis start(const Request& request, const Execution& execution = {}) const;

  /// The normal effort's second step, for a caller that has searched to depth 2 and has its doubts.
  [[nodiscard]] Result settle(const Request& request, Result searched,
                              const Execution& execution = {}) const;

  /// The move that a search ranks first, without the cost of a ranking. Throws InvalidArgument if
  /// the game is over.
  [[nodiscard]] Play best_move(const Board& board, const std::optional<Stakes>& stakes, Dice dice,
                               int depth, const Execution& execution = {}) const;

 private:
  struct Parts;

  /// This engine, or the one that the settings ask for in its place.
  [[nodiscard]] const Engine& chosen(const Settings& settings) const;
  [[nodiscard]] Result search(const Request& request, int depth, Filter filter,
                              const Execution& execution) const;

  /// Lends `work` an analyst of this depth. One that an exception interrupts is not used again.
  template <typename Work>
  auto consult(int depth, const Execution& execution, const Work& work) const;

  Rules rules_;
  std::unique_ptr<Parts> parts_;
};

/// Whose judgement an engine has.
struct Judgement {
  std::shared_ptr<const Network> network{};  ///< Or else a shipped one.
  std::optional<Size> size{};                ///< Of that, or else as the effort decides.
  double noise = 0;                          ///< As in noisy_model().

  bool operator==(const Judgement&) const = default;
};

/// The last few are kept, since an engine's scratch space costs more to make than an evaluation.
std::shared_ptr<const Engine> shared_engine(const Rules& rules, const Judgement& judgement = {});

/// What results under these rules must say, if the network was not trained for them.
std::optional<std::string> warning_for(const Network& network, const Rules& rules);

}  // namespace nardy
