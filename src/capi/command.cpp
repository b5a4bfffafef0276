// The commands, as one C function.
#include <atomic>

#include "capi/nardy.h"
#include "commands/exchange.hpp"

using namespace nardy;

const char* nardy_command(const char* request, nardy_listener listener, void* context) {
  thread_local std::string reply;
  try {
    // Counting the cores reads files, which would cost more than a question on the rules.
    static constinit std::atomic<int> cores = 0;
    Service service;
    service.threads = cores > 0 ? cores.load() : cores = usable_cores();
    Exchange exchange(service, request == nullptr ? "" : request);
    exchange.finish([&](std::string_view line) {
      return listener == nullptr || listener(context, std::string(line).c_str()) == 0;
    });
    reply = exchange.reply();
    return reply.c_str();
  } catch (...) {
    return R"({"id":null,"version":1,"error":{"type":"InternalError","code":"out_of_memory",)"
           R"("values":{},"message":"out of memory"}})";
  }
}
