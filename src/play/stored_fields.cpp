#include "play/stored_fields.hpp"

#include "support/error.hpp"

namespace nardy {

void refuse_stored(std::string_view field, std::string_view expected) {
  throw InvalidArgument("wrong_type", "{field} must be {expected}",
                        {{"field", field}, {"expected", expected}});
}

StoredFields::StoredFields(const Json& object, const char* name) : object_(&object), name_(name) {
  if (!object.is_object()) {
    refuse_stored(name, "an object");
  }
}

const Json& StoredFields::operator[](const char* field) const {
  const Json* const value = object_->find(field);
  if (value == nullptr) {
    throw InvalidArgument("missing_field", std::string(name_) + " needs the field '{field}'",
                          {{"field", field}});
  }
  return *value;
}

int StoredFields::number(const char* field, int low, int high) const {
  return static_cast<int>((*this)[field].integer(low, high, field));
}

std::optional<int> StoredFields::seat_if_any(const char* field) const {
  return has(field) ? std::optional(seat(field)) : std::nullopt;
}

std::array<int, 2> StoredFields::pair(const char* field, int low, int high) const {
  const auto items = (*this)[field].items();
  if (items.size() != 2) {
    refuse_stored(field, "two integers");
  }
  return {static_cast<int>(items[0].integer(low, high, field)),
          static_cast<int>(items[1].integer(low, high, field))};
}

std::span<const Json> StoredFields::list(const char* field, std::size_t most) const {
  const Json& value = (*this)[field];
  if (!value.is_array()) {
    refuse_stored(field, "a list of objects");
  }
  if (value.items().size() > most) {
    throw InvalidArgument("too_many_items", "it has more than {most} {field}",
                          {{"field", field}, {"most", most}});
  }
  return value.items();
}

std::array<std::string, 2> players_from_json(const Json& players) {
  const auto names = players.items();
  if (names.size() != 2 || !names[0].is_string() || !names[1].is_string()) {
    refuse_stored("players", "two names");
  }
  return {names[0].string(), names[1].string()};
}

Json tags_from_json(const Json& tags) {
  if (tags.is_null()) {
    return Json::object();
  }
  if (!tags.is_object()) {
    refuse_stored("tags", "an object");
  }
  for (const auto& [name, value] : tags.members()) {
    if (!value.is_string()) {
      refuse_stored("the tag " + quoted_text(name, 40), "a string");
    }
  }
  return tags;
}

}  // namespace nardy
