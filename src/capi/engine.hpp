// What a nardy_engine is.
#pragma once

#include "capi/nardy.h"
#include "engine/engine.hpp"
#include "engine/weights/shipped.hpp"

struct nardy_engine : nardy::Engine {
 public:
  /// With the shipped networks.
  explicit nardy_engine(const nardy::Rules& rules)
      : Engine(rules, nardy::shipped_model()),
        large_(std::make_unique<Engine>(rules, nardy::shipped_model(nardy::Size::kLarge))) {}

  nardy_engine(const nardy::Rules& rules, nardy::Model model) : Engine(rules, std::move(model)) {}

  /// The same with the large network, unless the caller chose the weights.
  [[nodiscard]] const Engine& large() const {
    return large_ ? *large_ : static_cast<const Engine&>(*this);
  }

 private:
  std::unique_ptr<Engine> large_;
};
