#include "capi/engine.hpp"

#include "capi/arguments.hpp"
#include "capi/status.hpp"
#include "engine/weights/weights.hpp"
#include "eval/evaluator.hpp"
#include "support/release.hpp"

using namespace nardy;
using namespace nardy::capi;

#ifdef NARDY_LIBRARY
namespace nardy::capi {
void name_weights_source();
[[maybe_unused]] const bool has_weights_source = (name_weights_source(), true);
}  // namespace nardy::capi
#endif

const char* nardy_version() { return kRelease; }

int nardy_api_version() { return NARDY_API_VERSION; }

nardy_status nardy_engine_new(const nardy_rules* rules, const char* weights,
                              nardy_engine** engine) {
  return guarded([&] {
    required(engine, "engine") = nullptr;
    const Rules checked = rules_of(rules);
    if (weights == nullptr) {
      *engine = new nardy_engine(checked);
    } else if (const auto* const name = std::ranges::find(kSizeNames, std::string_view(weights));
               name != std::end(kSizeNames)) {
      const auto size = static_cast<Size>(name - std::begin(kSizeNames));
      *engine = new nardy_engine(checked, network_model(shipped_network(checked.variant, size)));
    } else {
      *engine = new nardy_engine(checked, network_model(load_network(weights, checked.variant)));
    }
    return NARDY_OK;
  });
}

nardy_status nardy_engine_from_memory(const nardy_rules* rules, const void* weights, size_t size,
                                      nardy_engine** engine) {
  return guarded([&] {
    required(engine, "engine") = nullptr;
    const Rules checked = rules_of(rules);
    const std::string_view contents(&required(static_cast<const char*>(weights), "weights"), size);
    *engine = new nardy_engine(checked, network_model(parse_network(contents, checked.variant)));
    return NARDY_OK;
  });
}

void nardy_engine_free(nardy_engine* engine) { delete engine; }
