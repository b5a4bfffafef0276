// Checks a value against the schema, in words that say what the schema says.
#include <algorithm>

#include "commands/schema.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

const Json& definition(std::string_view type) { return json_schema()["$defs"][type]; }

const Json& resolved(Json&& temporary) = delete;
const Json& resolved(const Json& schema) {
  const Json* const reference = schema.find("$ref");
  if (reference == nullptr) {
    return schema;
  }
  const std::string_view path = reference->string();
  return definition(path.substr(path.rfind('/') + 1));
}

std::span<const Json> forms_of(const Json& schema) {
  const Json* const forms = schema.find("anyOf");
  return forms == nullptr ? std::span(&schema, 1) : forms->items();
}

const char* noun(std::string_view type, bool is_plural) {
  constexpr const char* kNouns[][3] = {
      {"string", "a string", "strings"},
      {"integer", "an integer", "integers"},
      {"number", "a number", "numbers"},
      {"boolean", "true or false", "values that are true or false"},
      {"object", "an object", "objects"},
      {"array", "a list", "lists"}};
  const auto* const row = std::ranges::find(kNouns, type, [](const auto& each) { return each[0]; });
  return (*row)[is_plural ? 2 : 1];
}

std::string described(const Json& schema, bool is_plural) {
  std::string text;
  for (const Json& each : forms_of(schema)) {
    const Json& form = resolved(each);
    const std::string& type = form["type"].string();
    if (type == "null") {
      continue;
    }
    text += text.empty() ? "" : " or ";
    if (form["enum"].is_array()) {
      std::vector<const char*> words;
      for (const Json& word : form["enum"].items()) {
        words.push_back(word.string().c_str());
      }
      text += spell_choices(words);
    } else if (type == "array" && !is_plural) {
      const std::string count = form["minItems"].dump();
      text += count == "2" ? "two " : "a list of " + (count == "null" ? "" : count + " ");
      text += described(form["items"], true);
    } else {
      text += noun(type, is_plural);
    }
    if (form["minimum"].is_integer()) {
      text += " from " + form["minimum"].dump() + " to " + form["maximum"].dump();
    }
  }
  return text;
}

void check_object(const Json& value, const Json& form, std::string_view name);
bool fits(const Json& value, const Json& schema, std::string_view name);

/// A fault inside an object throws, since that names the field at fault.
bool fits_form(const Json& value, const Json& form, std::string_view name) {
  const std::string& type = form["type"].string();
  switch (value.kind()) {
    case Json::Kind::kNull: return type == "null";
    case Json::Kind::kBool: return type == "boolean";
    case Json::Kind::kReal: return type == "number";
    case Json::Kind::kInteger:
    case Json::Kind::kVast:
      if (form["minimum"].is_integer()) {
        return form["minimum"].number() <= value.number() &&
               value.number() <= form["maximum"].number();
      }
      return type == "integer" || type == "number";
    case Json::Kind::kString:
      return type == "string" && (form["enum"].is_null() ||
                                  std::ranges::any_of(form["enum"].items(), [&](const Json& word) {
                                    return word.string() == value.string();
                                  }));
    case Json::Kind::kArray:
      return type == "array" &&
             (form["minItems"].is_null() || form["minItems"].natural() == value.items().size()) &&
             std::ranges::all_of(value.items(),
                                 [&](const Json& item) { return fits(item, form["items"], name); });
    case Json::Kind::kObject:
      if (form["properties"].is_object()) {
        check_object(value, form, name);
      }
      return type == "object";
  }
  return false;
}

bool fits(const Json& value, const Json& schema, std::string_view name) {
  return std::ranges::any_of(
      forms_of(schema), [&](const Json& form) { return fits_form(value, resolved(form), name); });
}

void check_object(const Json& value, const Json& form, std::string_view name) {
  const Json& properties = form["properties"];
  // A misspelt field is also a missing one, and the spelling is the better clue.
  for (const Json::Member& member : value.members()) {
    if (properties.find(member.name) == nullptr) {
      std::string known;
      for (const Json::Member& property : properties.members()) {
        known += (known.empty() ? "" : ", ") + property.name;
      }
      const std::string quoted = quoted_text(member.name, 40);
      throw InvalidArgument(
          "unknown_field", "{within} has no field '{field}'; it has {known}",
          {{"within", name}, {"field", quoted.substr(1, quoted.size() - 2)}, {"known", known}});
    }
  }
  for (const Json& field : form["required"].items()) {
    const Json* const given = value.find(field.string());
    if (given == nullptr || (given->is_null() && !fits(*given, properties[field.string()], name))) {
      throw InvalidArgument("missing_field", "{within} needs the field '{field}'",
                            {{"within", name}, {"field", field.string()}});
    }
  }
  for (const auto& [field, given] : value.members()) {
    if (!given.is_null() && !fits(given, properties[field], field)) {
      throw InvalidArgument("wrong_type", "{field} must be {expected}",
                            {{"field", field},
                             {"expected", described(properties[field], false)},
                             {"value", given.shown()}});
    }
  }
}

}  // namespace

void check_fields(const Json& value, std::string_view type, std::string_view name) {
  check_object(value, definition(type), name);
}

}  // namespace nardy
