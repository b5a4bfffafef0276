#include "commands/exchange.hpp"

#include <new>

#include "commands/schema.hpp"

namespace nardy {
namespace {

/// In a request that carries no record.
constexpr std::size_t kMostValues = 10'000;

const Command& command_named(const Json& name) {
  const std::vector<Command>& commands = command_table().commands;
  std::vector<const char*> names;
  names.reserve(commands.size());
  for (const Command& command : commands) {
    names.push_back(command.name);
  }
  return commands[(name.is_null() ? Json("") : name).choice(names, "command")];
}

Json own_fault(const char* code, std::string message) {
  return Json::object({{"type", "InternalError"},
                       {"code", code},
                       {"values", Json::object()},
                       {"message", std::move(message)}});
}

}  // namespace

Exchange::Exchange(const Service& service, std::string_view text, std::string_view name)
    : service_(&service) {
  try {
    read(text, name);
  } catch (...) {
    command_ = nullptr;
    fields_ = nullptr;
    fail();
  }
}

Exchange::~Exchange() = default;

void Exchange::read(std::string_view text, std::string_view name) {
  service_->admit_line(text);
  command_ = command_table().find(name);
  const bool is_small = command_ != nullptr && !command_->carries_record;
  fields_ = Json::parse(text, is_small ? kMostValues : Json::kMostValues);
  if (!fields_.is_object()) {
    throw ParseError("not_an_object",
                     R"(expected an object, such as {"command": "evaluate", "position": "start"})");
  }
  if (const Json& id = fields_["id"]; id.is_string() || id.is_integer()) {
    id_ = id;
  }
  if (command_ == nullptr) {
    command_ = &command_named(name.empty() ? fields_["command"] : name);
    fields_.erase("command");
  }
  if (const Json& version = fields_["version"];
      version.is_integer() && version.number() != kProtocolVersion) {
    throw InvalidArgument("other_version", "this engine speaks version {ours}, not {asked}",
                          {{"ours", kProtocolVersion}, {"asked", version.shown()}});
  }
  check_fields(fields_, command_->request, command_->name);
  if (command_->pace != nullptr) {
    pace_ = command_->pace({.service = *service_, .fields = fields_, .execution = {}});
  }
}

void Exchange::amend(Json fields) {
  check_fields(fields, command_->request, command_->name);
  fields_ = std::move(fields);
}

void Exchange::advance(const Listener& listener) {
  try {
    if (!finished() && !stopped_) {
      play_round(listener);
    }
    if (stopped_) {
      throw Stopped();
    }
  } catch (...) {
    fail();
  }
}

void Exchange::finish(const Listener& listener) {
  while (!finished()) {
    advance(listener);
  }
}

void Exchange::play_round(const Listener& listener) {
  const Execution execution{.threads = service_->threads, .heartbeat = [&](std::size_t /*done*/) {
                              tell(listener, progress_line());
                            }};
  const Call call{.service = *service_, .fields = fields_, .execution = execution};
  if (command_->answer != nullptr) {
    reply_ = line("result", command_->answer(call));
    return;
  }
  if (!work_) {
    work_ = command_->start(call);
  } else if (!work_->finished()) {
    work_->advance(execution);
    report(listener);
  }
  if (work_->finished()) {
    reply_ = line("result", work_->result());
  }
}

Shard Exchange::next_trials() const {
  const Analysis* const analysis = work_ ? work_->analysis() : nullptr;
  return analysis != nullptr ? analysis->next_trials() : Shard();
}

std::vector<std::int64_t> Exchange::play(const Shard& shard) try {
  return work_->analysis()->play(shard, {.threads = service_->threads, .heartbeat = {}});
} catch (...) {
  fail();
  return {};
}

void Exchange::add(std::span<const std::int64_t> sums, const Listener& listener) try {
  work_->analysis()->add(sums);
  report(listener);
} catch (...) {
  fail();
}

void Exchange::tell(const Listener& listener, std::string_view news) const {
  if (stopped_ || (listener && !listener(news))) {
    throw Stopped();
  }
}

std::string Exchange::progress_line() const {
  if (!work_ || !is_set(fields_, "progress")) {
    return {};
  }
  const auto [done, total] = work_->progress();
  return line("progress", Json::object({{"done", done}, {"total", total}}));
}

void Exchange::report(const Listener& listener) const {
  tell(listener, progress_line());
  if (!work_->finished() && is_set(fields_, "partial") && work_->has_news()) {
    tell(listener, line("partial", work_->result()));
  }
}

void Exchange::fail() {
  work_.reset();
  try {
    throw;
  } catch (const Error& error) {
    error_ = to_json(error);
  } catch (const std::bad_alloc&) {
    error_ = own_fault("out_of_memory", "out of memory");
  } catch (const std::exception& error) {
    error_ = own_fault("internal", std::string("internal error: ") + error.what());
  }
  reply_ = line("error", error_);
}

std::string Exchange::line(std::string_view kind, Json body) const {
  return Json::object({{"id", id_}, {"version", kProtocolVersion}, {kind, std::move(body)}}).dump();
}

}  // namespace nardy
