#include "commands/schema.hpp"

#include <algorithm>
#include <stdexcept>

#include "commands/table.hpp"
#include "support/lazy.hpp"
#include "support/release.hpp"

namespace nardy {
namespace {

constexpr std::string_view kDefinitions = "#/$defs/";

/// Reads the notation that table.hpp describes.
class TypeReader {
 public:
  explicit TypeReader(std::string_view text) : rest_(text) {}

  Json either() {
    Json::Array forms;
    Json::Array words;
    do {
      if (accept('\'')) {
        words.emplace_back(take_until("'"));
        accept('\'');
      } else {
        forms.push_back(list_of(single()));
      }
    } while (accept('|'));
    if (!words.empty()) {
      forms.insert(forms.begin(), Json::object({{"type", "string"}, {"enum", std::move(words)}}));
    }
    return forms.size() == 1 ? forms[0] : Json::object({{"anyOf", std::move(forms)}});
  }

 private:
  bool accept(char mark) {
    const bool found = rest_.starts_with(mark);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  std::string_view take_until(std::string_view marks) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(marks));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  Json single() {
    if (accept('(')) {
      Json inner = either();
      accept(')');
      return inner;
    }
    const std::string_view name = take_until("[|)");
    if (const std::size_t dots = name.find(".."); dots != std::string_view::npos) {
      return Json::object({{"type", "integer"},
                           {"minimum", Json::parse(name.substr(0, dots))},
                           {"maximum", Json::parse(name.substr(dots + 2))}});
    }
    return name.front() >= 'a' ? Json::object({{"type", name}})
                               : Json::object({{"$ref", std::string(kDefinitions).append(name)}});
  }

  Json list_of(Json item) {
    while (accept('[')) {
      item = Json::object({{"type", "array"}, {"items", std::move(item)}});
      if (const std::string_view count = take_until("]"); !count.empty()) {
        item.set("minItems", Json::parse(count)).set("maxItems", Json::parse(count));
      }
      accept(']');
    }
    return item;
  }

  std::string_view rest_;
};

/// A later field takes the place of a base's field of the same name.
void gather(std::string_view name, std::vector<Field>& fields) {
  const std::vector<Type>& types = command_table().types;
  const auto type = std::ranges::find(types, name, &Type::name);
  if (type == types.end()) {
    throw std::logic_error("the table has no type " + std::string(name));
  }
  for (std::string_view bases = type->bases; !bases.empty();) {
    const std::string_view base = bases.substr(0, bases.find(' '));
    gather(base, fields);
    bases.remove_prefix(std::min(base.size() + 1, bases.size()));
  }
  fields.insert(fields.end(), type->fields.begin(), type->fields.end());
}

Json definition(const Type& type) {
  std::vector<Field> fields;
  gather(type.name, fields);
  Json properties = Json::object();
  std::vector<std::string_view> required;
  for (const Field& field : fields) {
    std::string_view name = field.name;
    const bool is_optional = name.ends_with('?');
    name.remove_suffix(is_optional ? 1 : 0);
    std::erase(required, name);
    if (!is_optional) {
      required.push_back(name);
    }
    Json property = TypeReader(field.type).either();
    if (*field.description != '\0') {
      property.set("description", field.description);
    }
    properties.set(name, std::move(property));
  }
  Json json = Json::object({{"type", "object"},
                            {"properties", std::move(properties)},
                            {"required", Json::array_of(required)},
                            {"additionalProperties", false}});
  if (*type.description != '\0') {
    json.set("description", type.description);
  }
  return json;
}

struct Schema {
  Json json;

  Schema() {
    Json commands = Json::object();
    for (const Command& command : command_table().commands) {
      commands.set(command.name, Json::object({{"request", command.request},
                                               {"result", command.result},
                                               {"instant", command.pace == nullptr},
                                               {"carries_record", command.carries_record}}));
    }
    Json definitions = Json::object();
    for (const Type& type : command_table().types) {
      definitions.set(type.name, definition(type));
    }
    json = Json::object({{"release", kRelease},
                         {"commands", std::move(commands)},
                         {"$defs", std::move(definitions)}});
  }
};

}  // namespace

const Json& json_schema() { return lazy<Schema>().json; }

}  // namespace nardy
