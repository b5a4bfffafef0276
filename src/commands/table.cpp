#include "commands/table.hpp"

#include <algorithm>

#include "commands/schema.hpp"
#include "support/lazy.hpp"

namespace nardy {
namespace {

void add_common_types(Table& table) {
  table.types = {
      {"Request",
       "",
       {{"id?", "string|integer", "The reply repeats it."}, {"version?", "integer", "It is 1."}}},
      {"Fault",
       "",
       {{"type", "string"},
        {"code", "string", "A stable name for the fault."},
        {"values", "object", "What the message says of it, by name."},
        {"message", "string"}}},
      {"Progress", "", {{"done", "integer"}, {"total", "integer"}}},
      {"Rules",
       "",
       {{"game?", "'long'|'backgammon'|null"},
        {"checkers?", "integer|null"},
        {"block?", "'ahead'|'home'|'never'|'free'|null"},
        {"block_in_passing?", "boolean|null"},
        {"second_from_head?", "'doubles'|'blocked'|'any_double'|null"}}},
      {"Stakes",
       "",
       {{"cube?", "integer|null"},
        {"owner?", "'mine'|'theirs'|null"},
        {"match_length?", "integer|null", "0 for money play."},
        {"score?", "integer[2]|null", "Mine, then theirs."},
        {"crawford?", "boolean|null"},
        {"jacoby?", "boolean|null"},
        {"beavers?", "boolean|null"},
        {"cube_limit?", "integer|null", "1 is play without the cube."}},
       "The cube and the score, seen by the side on roll."}};
}

void add_own_commands(Table& table) {
  table.add({{"SchemaRequest", "Request", {}, "The JSON Schema of every request and result."},
             {"SchemaResult",
              "",
              {{"release", "string"},
               {"commands", "object", "For each: the names of its `request` and `result` types."},
               {"$defs", "object"}}},
             {"StopRequest",
              "Request",
              {{"request?", "string|integer", "The id to stop, or else all work."}},
              "Stops earlier requests on the same stream of JSON lines."},
             {"StopResult", "", {{"stopped", "(string|integer|null)[]"}}}});
  table.commands.push_back({.name = "schema",
                            .request = "SchemaRequest",
                            .result = "SchemaResult",
                            .answer = [](const Call&) { return json_schema(); }});
  // A stream answers this itself, and a request that comes alone has nothing before it.
  table.commands.push_back(
      {.name = "stop", .request = "StopRequest", .result = "StopResult", .answer = [](const Call&) {
         return Json::object({{"stopped", Json::array()}});
       }});
}

struct Filled : Table {
  Filled() {
    add_common_types(*this);
    add_board_commands(*this);
    add_analysis_commands(*this);
    add_game_commands(*this);
    add_review_command(*this);
    add_own_commands(*this);
  }
};

}  // namespace

const Command* Table::find(std::string_view name) const {
  const auto found = std::ranges::find(commands, name, &Command::name);
  return found == commands.end() ? nullptr : &*found;
}

const Table& command_table() { return lazy<Filled>(); }

}  // namespace nardy
