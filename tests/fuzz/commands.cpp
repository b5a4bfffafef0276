// Any text as a command. Its reply must be JSON, and never a fault of nardy's own.
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "commands/exchange.hpp"

using namespace nardy;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Service service;
  service.most_depth = 0;
  service.most_trials = 2;
  Exchange exchange(service, {reinterpret_cast<const char*>(data), size});
  exchange.finish(nullptr);
  const Json reply = Json::parse(exchange.reply());
  assert(reply.dump() == exchange.reply());
  assert(reply["error"].is_null() || reply["error"]["type"].string() != "InternalError");
  return 0;
}
