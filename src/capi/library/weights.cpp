// Where the C library finds the shipped networks: in itself, or else in the folder NARDY_WEIGHTS.
#include "engine/weights/weights.hpp"

#include <cstdlib>

#include "engine/weights/shipped.hpp"
#include "support/error.hpp"

#ifdef NARDY_WEIGHTS_FOLDER
// The assembler includes a file in no time, where a compiler takes half a minute over an array.
// The labels are hidden, or arm64 would look them up in a table that has one entry for them all.
#define NARDY_EMBED(name, file)                                                                   \
  extern "C" __attribute__((visibility("hidden"))) const char name##_begin[] asm(#name "_begin"), \
      name##_end[] asm(#name "_end");                                                             \
  asm(".text\n" #name "_begin:\n.incbin \"" NARDY_WEIGHTS_FOLDER "/" file "\"\n" #name            \
      "_end:\n.balign 16\n")

NARDY_EMBED(nardy_long, "long.safetensors");
NARDY_EMBED(nardy_long_large, "long-large.safetensors");
NARDY_EMBED(nardy_long_cube, "long-cube.safetensors");
NARDY_EMBED(nardy_backgammon, "backgammon.safetensors");
NARDY_EMBED(nardy_backgammon_large, "backgammon-large.safetensors");
NARDY_EMBED(nardy_backgammon_cube, "backgammon-cube.safetensors");
#endif

namespace nardy::capi {
namespace {

#ifdef NARDY_WEIGHTS_FOLDER
std::string read_weights(const std::string& file) {
  const bool is_long = file.starts_with("long");
  if (file.ends_with("-large.safetensors")) {
    return is_long ? std::string(nardy_long_large_begin, nardy_long_large_end)
                   : std::string(nardy_backgammon_large_begin, nardy_backgammon_large_end);
  }
  if (file.ends_with("-cube.safetensors")) {
    return is_long ? std::string(nardy_long_cube_begin, nardy_long_cube_end)
                   : std::string(nardy_backgammon_cube_begin, nardy_backgammon_cube_end);
  }
  return is_long ? std::string(nardy_long_begin, nardy_long_end)
                 : std::string(nardy_backgammon_begin, nardy_backgammon_end);
}
#else
std::string read_weights(const std::string& file) {
  const char* const folder = std::getenv("NARDY_WEIGHTS");
  if (folder == nullptr) {
    throw InvalidWeights("weights_missing",
                         "this library was built without weights: set NARDY_WEIGHTS to the folder "
                         "that holds {file}",
                         {{"file", file}});
  }
  return read_weights_file(std::string(folder) + "/" + file);
}
#endif

}  // namespace

/// Called from capi/engine.cpp, since a static library would drop a file that nothing names.
void name_weights_source() { set_weights_source(&read_weights); }

}  // namespace nardy::capi
