#include "capi/engine.hpp"

#include "capi/arguments.hpp"
#include "capi/status.hpp"
#include "engine/weights/weights.hpp"

using namespace nardy;
using namespace nardy::capi;

Model nardy_engine::model() const {
  return network_model(network_ ? network_ : shipped_network(rules_.variant));
}

const char* nardy_version() { return NARDY_RELEASE; }

int nardy_api_version() { return NARDY_API_VERSION; }

nardy_status nardy_engine_new(const nardy_rules* rules, const char* weights,
                              nardy_engine** engine) {
  return guarded([&] {
    required(engine, "engine") = nullptr;
    const Rules checked = rules_of(rules);
    *engine = new nardy_engine(checked, weights ? load_network(weights, checked.variant) : nullptr);
    return NARDY_OK;
  });
}

void nardy_engine_free(nardy_engine* engine) { delete engine; }
