#include "support/json.hpp"

#include <algorithm>
#include <iterator>

#include "support/error.hpp"
#include "support/lazy.hpp"

namespace nardy {
namespace {

[[noreturn]] void refuse_kind(const Json& value, const char* name, std::string_view expected) {
  throw InvalidArgument("wrong_type", "{field} must be {expected}, not {value}",
                        {{"field", name}, {"expected", expected}, {"value", value.shown()}});
}

}  // namespace

Json::Json() = default;
Json::Json(std::nullptr_t) {}
Json::Json(bool value) : value_(value) {}
Json::Json(std::int64_t value) : value_(value) {}
Json::Json(std::uint64_t value) : value_(value) {
  if (value <= INT64_MAX) {
    value_ = static_cast<std::int64_t>(value);
  }
}
Json::Json(double value) : value_(value) {}
Json::Json(const char* text) : Json(std::string_view(text)) {}
Json::Json(std::string_view text) : value_(std::in_place_type<std::string>, text) {}
Json::Json(std::string text) : value_(std::move(text)) {}
Json::Json(Array items) : value_(std::move(items)) {}
Json::Json(Object members) : value_(std::move(members)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json::Member::Member(std::string_view name, Json value) : name(name), value(std::move(value)) {}

Json Json::object() { return Object(); }
Json Json::array() { return Array(); }

Json Json::moved(std::span<Member> members) {
  return Object(std::move_iterator(members.begin()), std::move_iterator(members.end()));
}

Json Json::moved(std::span<Json> items) {
  return Array(std::move_iterator(items.begin()), std::move_iterator(items.end()));
}

bool Json::boolean(const char* name) const {
  if (!is_bool()) {
    refuse_kind(*this, name, "true or false");
  }
  return std::get<bool>(value_);
}

std::int64_t Json::integer(std::int64_t low, std::int64_t high, const char* name) const {
  if (kind() != Kind::kInteger) {
    refuse_range(shown(), low, high, name);
  }
  return within(std::get<std::int64_t>(value_), low, high, name);
}

std::uint64_t Json::natural(const char* name) const {
  if (kind() == Kind::kVast) {
    return std::get<std::uint64_t>(value_);
  }
  if (!is_integer() || integer() < 0) {
    refuse_kind(*this, name, "an integer from 0 to 18446744073709551615");
  }
  return integer();
}

double Json::number(const char* name) const {
  switch (kind()) {
    case Kind::kInteger: return static_cast<double>(integer());
    case Kind::kVast: return static_cast<double>(natural());
    case Kind::kReal: return std::get<double>(value_);
    default: refuse_kind(*this, name, "a number");
  }
}

const std::string& Json::string(const char* name) const {
  if (!is_string()) {
    refuse_kind(*this, name, "a string");
  }
  return std::get<std::string>(value_);
}

std::size_t Json::choice(std::span<const char* const> choices, const char* name) const {
  const auto found = is_string() ? std::ranges::find(choices, string()) : choices.end();
  if (found == choices.end()) {
    refuse_kind(*this, name, spell_choices(choices));
  }
  return found - choices.begin();
}

std::span<const Json> Json::items() const {
  return is_array() ? std::get<Array>(value_) : std::span<const Json>();
}

std::span<const Json::Member> Json::members() const {
  return is_object() ? std::get<Object>(value_) : std::span<const Member>();
}

const Json* Json::find(std::string_view name) const {
  const std::span<const Member> all = members();
  for (std::size_t i = all.size(); i-- > 0;) {
    if (all[i].name == name) {
      return &all[i].value;
    }
  }
  return nullptr;
}

const Json& Json::operator[](std::string_view name) const {
  const Json* const found = find(name);
  return found == nullptr ? lazy<Json>() : *found;
}

Json& Json::push(Json item) {
  std::get<Array>(value_).push_back(std::move(item));
  return *this;
}

Json& Json::set(std::string_view name, Json value) {
  if (const Json* const found = find(name)) {
    *const_cast<Json*>(found) = std::move(value);
  } else {
    std::get<Object>(value_).emplace_back(name, std::move(value));
  }
  return *this;
}

Json& Json::update(Json other) {
  for (Member& member : std::get<Object>(other.value_)) {
    set(member.name, std::move(member.value));
  }
  return *this;
}

Json& Json::erase(std::string_view name) {
  std::erase_if(std::get<Object>(value_), [&](const Member& each) { return each.name == name; });
  return *this;
}

std::string Json::shown() const {
  if (is_string()) {
    return quoted_text(string());
  }
  const std::string text = quoted_text(dump());
  return text.substr(1, text.size() - 2);
}

Json to_json(const Error& error) {
  Json values = Json::object();
  for (const Detail& detail : error.details()) {
    values.set(detail.name, detail.is_number ? Json::parse(detail.text) : Json(detail.text));
  }
  return Json::object({{"type", error.type()},
                       {"code", error.code()},
                       {"values", std::move(values)},
                       {"message", error.what()}});
}

std::string spell_choices(std::span<const char* const> choices) {
  std::string text;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i > 0) {
      text += i + 1 < choices.size() ? ", " : " or ";
    }
    text += quoted_text(choices[i]);
  }
  return text;
}

}  // namespace nardy
