#include "engine/weights/tensor_file.hpp"

#include <algorithm>
#include <cstring>
#include <string>

#include "engine/weights/sha256.hpp"
#include "notation/text.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

constexpr std::uint64_t kLongestIndex = 1 << 24;  // A long run's state holds its whole curve.
constexpr std::string_view kMetadata = "__metadata__";

/// "I16" is "int16", and so on.
std::string numpy_type(const std::string& code) {
  switch (code.empty() ? '\0' : code.front()) {
    case 'I': return "int" + code.substr(1);
    case 'U': return "uint" + code.substr(1);
    case 'F': return "float" + code.substr(1);
    default: return code == "BOOL" ? "bool" : code;
  }
}

Tensor tensor_of(const std::string& name, const Json& entry, std::string_view data) {
  const std::vector<std::uint64_t> offsets = naturals(entry, "data_offsets");
  if (offsets.size() != 2 || offsets[0] > offsets[1] || offsets[1] > data.size()) {
    throw InvalidWeights("tensor '" + name + "' lies outside the file");
  }
  return {.type = numpy_type(text_of(entry["dtype"])),
          .shape = naturals(entry, "shape"),
          .bytes = data.substr(0, offsets[1]).substr(offsets[0])};
}

/// {"a": [1, 2]} is "a((1)(2))", however the JSON was spaced.
std::string spell_items(const Json& json) {
  std::string spelled;
  const auto add = [&](std::string_view name, const Json& item) {
    const std::string plain = item.is_string() ? item.string() : item.dump();
    const bool has_items = item.is_array() || item.is_object();
    spelled.append(name).append("(").append(has_items ? spell_items(item) : plain).append(")");
  };
  for (const Json& item : json.items()) {
    add("", item);
  }
  for (const Json::Member& member : json.members()) {
    add(member.name, member.value);
  }
  return spelled;
}

}  // namespace

std::string text_of(const Json& value) {
  if (value.is_null()) {
    return "";
  }
  return value.is_string() ? value.string() : value.dump();
}

std::vector<std::uint64_t> naturals(const Json& holder, const char* name) {
  const Json& list = holder[name];
  if (!list.is_array() && holder.find(name) != nullptr) {
    throw InvalidWeights(quoted_text(name) + " must be a list of whole numbers");
  }
  std::vector<std::uint64_t> numbers;
  for (const Json& item : list.items()) {
    numbers.push_back(item.natural(name));
  }
  return numbers;
}

std::string spell_shape(const std::vector<std::uint64_t>& shape) {
  std::string extents;
  for (const std::uint64_t extent : shape) {
    extents += (extents.empty() ? "" : ", ") + std::to_string(extent);
  }
  return "[" + extents + "]";
}

TensorFile::TensorFile(std::string_view contents) try {
  std::uint64_t length = 0;
  if (contents.size() < sizeof length) {
    throw InvalidWeights("it is too short");
  }
  std::memcpy(&length, contents.data(), sizeof length);
  contents.remove_prefix(sizeof length);
  if (length > std::min<std::uint64_t>(contents.size(), kLongestIndex)) {
    throw InvalidWeights("its header is too long");
  }
  const Json index = Json::parse(contents.substr(0, length));
  const std::string_view data = contents.substr(length);

  std::uint64_t claimed = 0;
  for (const auto& [name, entry] : index.members()) {
    if (name != kMetadata) {
      claimed += tensors.emplace(name, tensor_of(name, entry, data)).first->second.bytes.size();
    }
  }
  if (claimed != data.size()) {
    throw InvalidWeights("its tensors do not fill it");
  }
  if (const std::string ours = text_of(index[kMetadata]["nardy"]); !ours.empty()) {
    header = Json::parse(ours);
  }
} catch (const Error& error) {
  throw InvalidWeights(std::string("damaged, or not a safetensors file (") + error.what() + ")");
}

std::string TensorFile::checksum() const {
  std::string message = spell_items(header["architecture"]);
  for (const auto& [name, tensor] : tensors) {
    message += name + " " + tensor.type + " " + spell_shape(tensor.shape);
    message += tensor.bytes;
  }
  return sha256(std::move(message));
}

int TensorFile::check(std::string_view kind, int newest_format) const {
  if (text_of(header["kind"]) != kind) {
    throw InvalidWeights("this file does not hold nardy " + std::string(kind));
  }
  const std::string named = text_of(header["format"]);
  const int format = number_of(named, 9).value_or(0);
  if (format < 1 || format > newest_format) {
    throw InvalidWeights("format " + named +
                         " is not one that this release reads; it may need a newer nardy");
  }
  if (text_of(header["sha256"]) != checksum()) {
    throw InvalidWeights("damaged: its contents do not match its checksum");
  }
  return format;
}

}  // namespace nardy
