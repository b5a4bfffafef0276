// The one table of commands and their fields. Checks of requests and JSON Schema both come from it.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "commands/service.hpp"
#include "engine/analysis.hpp"
#include "support/json.hpp"

namespace nardy {

/// A name that ends in "?" may be left out. A type is written much as in TypeScript:
///
///     integer, number, string, boolean, object, null, 'word', or the name of a Type
///     0..1 is an integer in a range, T[] a list, T[2] a list of two, A|B either, and (A|B)[] a
///     list of either
struct Field {
  const char* name;
  const char* type;
  const char* description = "";
};

/// An object with the fields of its `bases`, whose names have spaces between them, and its own.
struct Type {
  const char* name;
  const char* bases;
  std::vector<Field> fields;
  const char* description = "";
};

/// How long a request may take, so that a server need queue none behind one of a slower kind.
enum class Pace : std::uint8_t { kInstant, kSearch, kDeepSearch, kJob };

/// Whether a flag is true. One that is null or left out is not.
inline bool is_set(const Json& fields, const char* flag) {
  return !fields[flag].is_null() && fields[flag].boolean(flag);
}

/// A request whose fields fit its Type. Their ranges are still to be checked.
struct Call {
  const Service& service;
  const Json& fields;
  const Execution& execution;

  const Json& operator[](std::string_view name) const { return fields[name]; }

  [[nodiscard]] bool flag(const char* name) const { return is_set(fields, name); }
};

/// A long command, which goes on a round at a time so that a caller with no threads can show it and
/// stop it. The service and the fields of its Call outlive it, but the Call itself does not.
class Work {
 public:
  Work() = default;
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;
  virtual ~Work() = default;

  [[nodiscard]] virtual bool finished() const = 0;
  virtual void advance(const Execution& execution) = 0;

  /// It is also asked from a heartbeat, while other threads are inside advance().
  [[nodiscard]] virtual Progress progress() const = 0;

  /// Asked before the end only where the request has `partial`.
  [[nodiscard]] virtual Json result() const = 0;

  /// Whether the last round changed result() enough to be worth a partial line.
  [[nodiscard]] virtual bool has_news() const { return true; }

  /// If it has trials that workers could share.
  virtual Analysis* analysis() { return nullptr; }
};

struct Command {
  const char* name;
  const char* request;  ///< The name of a Type, whose description is the command's.
  const char* result;

  /// It has one of these two.
  Json (*answer)(const Call&) = nullptr;
  std::unique_ptr<Work> (*start)(const Call&) = nullptr;

  /// None for a command that needs only the rules.
  Pace (*pace)(const Call&) = nullptr;

  bool carries_record = false;  ///< Only then may a request be large.
};

struct Table {
  std::vector<Type> types;
  std::vector<Command> commands;

  void add(const std::vector<Type>& more) { types.insert(types.end(), more.begin(), more.end()); }

  /// nullptr if there is none.
  [[nodiscard]] const Command* find(std::string_view name) const;
};

const Table& command_table();

// Each file of commands adds its own.
void add_board_commands(Table& table);
void add_analysis_commands(Table& table);
void add_game_commands(Table& table);
void add_review_command(Table& table);

}  // namespace nardy
