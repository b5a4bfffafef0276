// The commands, for js/src/core.js to carry. An instance works on one request at a time.
//
// No function has arguments. Each reads its inputs from the host, and writes at most one output.
#include <cstring>
#include <optional>

#include "commands/exchange.hpp"
#include "engine/weights/sha256.hpp"

#define NARDY_IMPORT(name) extern "C" __attribute__((import_module("host"), import_name(#name)))
#define NARDY_EXPORT(name) extern "C" __attribute__((used, export_name(#name)))

NARDY_IMPORT(input_size) std::size_t host_input_size();
NARDY_IMPORT(read_input) void host_read_input(char* to);
NARDY_IMPORT(write_output) void host_write_output(const void* from, std::size_t size);
NARDY_IMPORT(tell) void host_tell(const char* line, std::size_t size);

/// Makes that file the next input, if the host has it.
NARDY_IMPORT(find_weights) bool host_find_weights(const char* file, std::size_t size);

namespace nardy {
namespace {

const Service service;
std::optional<Exchange> exchange;

std::string input() {
  std::string bytes(host_input_size(), '\0');
  host_read_input(bytes.data());
  return bytes;
}

void output(std::string_view text) { host_write_output(text.data(), text.size()); }

bool tell(std::string_view line) {
  if (!line.empty()) {
    host_tell(line.data(), line.size());
  }
  return true;
}

/// The host answers this error by fetching the file and asking again.
std::string weights(const std::string& file) {
  if (!host_find_weights(file.data(), file.size())) {
    throw InvalidWeights("weights_missing", "{file} has not been fetched", {{"file", file}});
  }
  return input();
}

}  // namespace

/// A command's name, which may be empty, and a request -> what it asks for.
NARDY_EXPORT(open) void open_request() {
  set_weights_source(&weights);
  exchange.reset();
  const std::string name = input();
  exchange.emplace(service, input(), name);
  output(Json::object({{"id", exchange->id()},
                       {"name", exchange->name()},
                       {"pace", static_cast<int>(exchange->pace())}})
             .dump());
}

NARDY_EXPORT(advance) void advance_request() { exchange->advance(tell); }

/// -> the reply, which is empty until the work has ended.
NARDY_EXPORT(reply) void write_reply() { output(exchange->reply()); }

/// -> the trials that workers may share next.
NARDY_EXPORT(next_trials) void write_next_trials() {
  const auto [first, count, starts] = exchange->next_trials();
  output(Json::object({{"first", first}, {"count", count}, {"starts", Json::array_of(starts)}})
             .dump());
}

/// Some of those trials -> their sums.
NARDY_EXPORT(play) void play_shard() {
  const Json fields = Json::parse(input());
  Shard shard{.first = fields["first"].integer(), .count = fields["count"].integer(), .starts = {}};
  for (const Json& start : fields["starts"].items()) {
    shard.starts.push_back(static_cast<std::size_t>(start.integer()));
  }
  const std::vector<std::int64_t> sums = exchange->play(shard);
  host_write_output(sums.data(), std::span(sums).size_bytes());
}

NARDY_EXPORT(add) void add_sums() {
  const std::string bytes = input();
  std::vector<std::int64_t> sums(bytes.size() / sizeof(std::int64_t));
  std::memcpy(sums.data(), bytes.data(), std::span(sums).size_bytes());
  exchange->add(sums, tell);
}

/// Browsers keep their own SHA-256 from pages that come over plain HTTP.
NARDY_EXPORT(sha256) void write_sha256() { output(sha256(input())); }

}  // namespace nardy
