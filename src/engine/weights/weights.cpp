#include "engine/weights/weights.hpp"

#include <filesystem>
#include <fstream>

#include "engine/weights/tensor_file.hpp"
#include "eval/chances.hpp"
#include "rules/error.hpp"
#include "support/lazy.hpp"

namespace nardy {
namespace {

using std::to_string;

constexpr std::uintmax_t kLargestFile = 200'000'000;

void check_header(const TensorFile& file, Variant variant) {
  const Json& header = file.header;
  if (header["kind"].text != "weights") {
    throw InvalidWeights("this file does not hold nardy weights");
  }
  if (header["format"].text != "1") {
    throw InvalidWeights("format " + header["format"].text +
                         " is not one that this release reads; it may need a newer nardy");
  }
  const std::string game = variant == Variant::kBackgammon ? "backgammon" : "long";
  if (header["game"].text != game) {
    throw InvalidWeights("trained for the game '" + header["game"].text + "', not for '" + game +
                         "'");
  }
}

void check_architecture(const TensorFile& file) {
  const auto bias = file.tensors.find("first.bias");
  const std::uint64_t width =
      bias == file.tensors.end() ? 0 : bias->second.bytes.size() / sizeof(std::int16_t);
  const std::string runs = "inputs " + to_string(kInputsVersion) + ", evaluator " +
                           to_string(kInputCount) + "-" + to_string(width) + "-" +
                           to_string(kSecondWidth) + "-" + to_string(kThirdWidth) + "-" +
                           to_string(kChanceCount) + ", sifter " + to_string(kCheckerInputs) + "-" +
                           to_string(kSifterWidth) + "-1";
  if (file.header["architecture"].text != runs) {
    throw InvalidWeights("made for the architecture '" + file.header["architecture"].text +
                         "', and this release runs '" + runs + "'");
  }
  const auto need = [&](const std::string& name, const std::string& type,
                        const std::vector<std::uint64_t>& shape) {
    const auto found = file.tensors.find(name);
    if (found == file.tensors.end() || found->second.type != type || found->second.shape != shape) {
      throw InvalidWeights("the architecture needs '" + name + "' as " + type + spell_shape(shape));
    }
  };
  need("first.weight", "int16", {kInputCount, width});
  need("first.bias", "int16", {width});
  need("second.weight", "int16", {width, kSecondWidth});
  need("second.bias", "int32", {kSecondWidth});
  need("third.weight", "int16", {kSecondWidth, kThirdWidth});
  need("third.bias", "int32", {kThirdWidth});
  need("output.weight", "int16", {kThirdWidth, kChanceCount});
  need("output.bias", "int32", {kChanceCount});
  need("sifter.first.weight", "int16", {kCheckerInputs, kSifterWidth});
  need("sifter.first.bias", "int16", {kSifterWidth});
  need("sifter.output.weight", "int16", {kSifterWidth, 1});
}

std::string read_file(std::string_view name) {
  const std::filesystem::path path(std::u8string(name.begin(), name.end()));
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure || size > kLargestFile) {
    throw InvalidWeights("no such file, or far too large to hold weights");
  }
  std::string contents(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(contents.data(), std::ssize(contents))) {
    throw InvalidWeights("the file cannot be read");
  }
  return contents;
}

template <Variant V>
struct Shipped {
  std::shared_ptr<const Network> network = parse_network(shipped_weights(V), V);
};

}  // namespace

std::shared_ptr<const Network> parse_network(std::string_view contents, Variant variant) {
  const TensorFile file(contents);
  check_header(file, variant);
  check_architecture(file);
  if (file.header["sha256"].text != file.checksum()) {
    throw InvalidWeights("damaged: its contents do not match its checksum");
  }
  try {
    return std::make_shared<const Network>(variant, [&](const std::string& name) {
      return std::as_bytes(std::span(file.tensors.at(name).bytes));
    });
  } catch (const InvalidArgument& error) {
    throw InvalidWeights(error.what());
  }
}

std::shared_ptr<const Network> load_network(std::string_view path, Variant variant) {
  try {
    return parse_network(read_file(path), variant);
  } catch (const std::runtime_error& error) {  // Some systems refuse the very spelling of a path.
    throw InvalidWeights(std::string(path) + ": " + error.what());
  }
}

std::shared_ptr<const Network> shipped_network(Variant variant) {
  return variant == Variant::kBackgammon ? lazy<Shipped<Variant::kBackgammon>>().network
                                         : lazy<Shipped<Variant::kLongNardy>>().network;
}

}  // namespace nardy
