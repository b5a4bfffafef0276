#include "engine/weights/weights.hpp"

#include <filesystem>
#include <fstream>

#include "engine/weights/architecture.hpp"
#include "engine/weights/tensor_file.hpp"
#include "rules/facts.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

constexpr std::uintmax_t kLargestFile = 200'000'000;

Variant game_of(const Json& header, std::optional<Variant> wanted) {
  const std::string name = text_of(header["game"]);
  const std::optional<Variant> variant = variant_named(name);
  if (!variant) {
    throw InvalidWeights("trained for the game '" + name + "', which this release does not know");
  }
  if (wanted && variant != wanted) {
    throw InvalidWeights("trained for the game '" + name + "', not for '" + facts_of(*wanted).name +
                         "'");
  }
  return *variant;
}

}  // namespace

std::string read_weights_file(std::string_view name) try {
  const std::filesystem::path path(std::u8string(name.begin(), name.end()));
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure || size > kLargestFile) {
    throw InvalidWeights(std::string(name) + ": no such file, or far too large to hold weights");
  }
  std::string contents(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(contents.data(), std::ssize(contents))) {
    throw InvalidWeights(std::string(name) + ": the file cannot be read");
  }
  return contents;
} catch (const std::runtime_error& error) {  // Some systems refuse the very spelling of a path.
  throw InvalidWeights(std::string(name) + ": " + error.what());
}

std::shared_ptr<const Network> parse_network(std::string_view contents,
                                             std::optional<Variant> wanted) {
  const TensorFile file(contents);
  const int format = file.check("weights", 2);
  const Variant variant = game_of(file.header, wanted);
  try {
    return std::make_shared<const Network>(format == 1 ? read_format_1(file, variant)
                                                       : read_format_2(file, variant));
  } catch (const Error& error) {
    throw InvalidWeights(error.what());
  }
}

std::shared_ptr<const Network> load_network(std::string_view path, Variant variant) {
  const std::string contents = read_weights_file(path);
  try {
    return parse_network(contents, variant);
  } catch (InvalidWeights& error) {
    error.locate("{file}: ", {{"file", path}});
    throw;
  }
}

}  // namespace nardy
