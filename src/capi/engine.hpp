// What a nardy_engine is.
#pragma once

#include "capi/nardy.h"
#include "engine/engine.hpp"

struct nardy_engine : nardy::Engine {
  using Engine::Engine;
};
