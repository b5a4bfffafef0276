// What a nardy_engine holds.
#pragma once

#include <array>
#include <memory>
#include <utility>

#include "capi/analyst.hpp"
#include "capi/nardy.h"
#include "capi/pool.hpp"

struct nardy_engine {
 public:
  /// With no network it uses the shipped one, which is unpacked only once it is needed.
  nardy_engine(const nardy::Rules& rules, std::shared_ptr<const nardy::Network> network)
      : rules_(rules), network_(std::move(network)) {}

  [[nodiscard]] const nardy::Rules& rules() const { return rules_; }
  [[nodiscard]] nardy::Model model() const;

  /// Lends `work` an analyst of this depth. One that an exception interrupts is not used again.
  template <typename Work>
  void consult(int depth, const Work& work) const {
    nardy::check_depth(depth);
    std::unique_ptr<nardy::capi::Analyst> analyst = analysts_[depth].take();
    if (!analyst) {
      analyst = nardy::capi::make_analyst(rules_, {.model = model(), .depth = depth});
    }
    work(*analyst);
    analysts_[depth].give(std::move(analyst));
  }

 private:
  nardy::Rules rules_;
  std::shared_ptr<const nardy::Network> network_;
  mutable std::array<nardy::capi::Pool<nardy::capi::Analyst>, nardy::kMaxDepth + 1> analysts_;
};
