// Fuzzes the reader of weights files, and the network on whatever numbers a sound file may hold.
#include "engine/weights/weights.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
#include <string>

#include "capi/engine.hpp"
#include "engine/weights/architecture.hpp"
#include "engine/weights/tensor_file.hpp"
#include "eval/evaluator.hpp"

namespace {

using namespace nardy;

constexpr Variant kGame = Variant::kBackgammon;

const std::string& shipped() {
  static const std::string contents = shipped_weights(kGame);
  return contents;
}

std::string framed(std::string_view index, std::string_view data) {
  const std::uint64_t length = index.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length)
      .append(index)
      .append(data);
}

/// The shipped file with a stretch of its index replaced: random bytes would seldom get past it.
std::string edited(std::string_view edit) {
  std::string_view file = shipped();
  std::uint64_t length = 0;
  std::memcpy(&length, file.data(), sizeof length);
  file.remove_prefix(sizeof length);

  const auto byte = [&](int i) -> std::size_t { return static_cast<std::uint8_t>(edit[i]); };
  std::string index(file.substr(0, length));
  index.replace(((256 * byte(0)) + byte(1)) % length, byte(2), edit.substr(3));
  return framed(index, file.substr(length));
}

void parse(std::string_view contents) {
  try {
    parse_network(contents, kGame);
  } catch (const InvalidWeights& error) {
    assert(*error.what() != '\0');
  }
}

void play_with(std::string_view numbers) {
  // The first layers are kept, since random ones are refused for sums that could wrap.
  TensorFile file(shipped());
  std::string filled;
  while (filled.size() < shipped().size()) {
    filled += filled.empty() ? std::string(numbers) : filled;
  }
  for (auto& [name, tensor] : file.tensors) {
    if (name.find("first.") == std::string::npos && name != "pruning.limits") {
      tensor.bytes = std::string_view(filled).substr(0, tensor.bytes.size());
    }
  }
  const nardy_engine engine({.variant = kGame},
                            network_model(std::make_shared<Network>(read_format_2(file, kGame))));

  nardy_board board;
  nardy_rollout_options options{};
  options.size = sizeof options;
  options.threads = options.trials = 1;
  options.truncate = 3;
  nardy_rollout rollout;
  assert(nardy_start(&engine, &board) == NARDY_OK);
  assert(nardy_roll_out(&engine, &board, nullptr, &options, &rollout) == NARDY_OK);
  assert(std::isfinite(rollout.evaluation.equity));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 4) {
    return 0;
  }
  const std::string_view input(reinterpret_cast<const char*>(data) + 1, size - 1);
  switch (data[0]) {
    case 0: play_with(input); break;
    case 1: parse(input); break;
    default: parse(data[0] % 2 == 0 ? framed(input, "") : edited(input));
  }
  return 0;
}
