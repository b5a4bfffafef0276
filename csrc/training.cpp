// Self-play, and what the trainer must know of the networks' inputs.
#include <pybind11/stl.h>

#include "convert.hpp"
#include "engine/weights/architecture.hpp"
#include "eval/network/luck.hpp"
#include "learning/cube_samples.hpp"
#include "learning/curriculum.hpp"
#include "learning/self_play.hpp"
#include "search/cube_states.hpp"

namespace nardy::python {
namespace {

using CodeArray = py::array_t<std::uint16_t, py::array::c_style>;

/// Rules as a number, so that each sample can carry its own. No network sees `block_in_passing`.
std::uint16_t rules_code(const Rules& rules) {
  return rules.checkers | (static_cast<int>(rules.variant) << 4) |
         (static_cast<int>(rules.block) << 5) | (static_cast<int>(rules.second_from_head) << 7);
}

Rules coded_rules(int code) {
  return {.variant = static_cast<Variant>((code >> 4) & 1),
          .checkers = code & 15,
          .block = static_cast<BlockRule>((code >> 5) & 3),
          .second_from_head = static_cast<SecondFromHead>(code >> 7)};
}

/// One member of each sample, as an array of T whose rows have this shape.
template <typename T, typename Sample, typename Member>
py::array_t<T> column(const std::vector<Sample>& samples, Member Sample::* member,
                      std::vector<py::ssize_t> shape = {}) {
  shape.insert(shape.begin(), std::ssize(samples));
  py::array_t<T> array(shape);
  T* next = array.mutable_data();
  for (const Sample& sample : samples) {
    std::memcpy(next, &(sample.*member), sizeof(Member));
    next += sizeof(Member) / sizeof(T);  // NOLINT(bugprone-sizeof-expression)
  }
  return array;
}

py::dict columns_of(const std::vector<GameStart>& starts) {
  ByteArray boards({std::ssize(starts), py::ssize_t{2}, py::ssize_t{kColumns}});
  CodeArray codes(std::ssize(starts));
  for (py::ssize_t row = 0; row < codes.size(); ++row) {
    starts[row].board.to_array(boards.mutable_data(row));
    codes.mutable_at(row) = rules_code(starts[row].rules);
  }
  return py::dict("boards"_a = boards, "rules"_a = codes,
                  "turns"_a = column<int>(starts, &GameStart::turns));
}

std::vector<GameStart> starts_of(const py::dict& columns) {
  const auto boards = columns["boards"].cast<ByteArray>();
  const auto codes = columns["rules"].cast<CodeArray>();
  const auto turns = columns["turns"].cast<std::vector<int>>();
  std::vector<GameStart> starts;
  for (py::ssize_t row = 0; row < boards.shape(0); ++row) {
    const Rules rules = coded_rules(codes.at(row));
    starts.push_back(
        {.rules = rules, .board = board_at(boards.data(), row, rules), .turns = turns.at(row)});
  }
  return starts;
}

py::dict wall_columns(const std::shared_ptr<Network>& network, int count, std::uint64_t seed,
                      int threads) {
  return columns_of([&] {
    const GilReleased released;
    return starts_at_walls(network, count, seed, interruptible(threads));
  }());
}

py::tuple self_play_arrays(const std::shared_ptr<Network>& network, const py::dict& columns,
                           std::uint64_t seed, bool labelled, double trace, double decided,
                           int threads) {
  const std::vector<GameStart> starts = starts_of(columns);
  const SelfPlay plan{.seed = seed, .labelled = labelled, .trace = trace, .decisions = decided};
  const auto [positions, decisions] = [&] {
    const GilReleased released;
    return self_play(network, starts, plan, interruptible(threads));
  }();

  using Position = PositionSample;
  using Decision = DecisionSample;
  return py::make_tuple(
      py::dict(
          "boards"_a = column<std::uint8_t>(positions, &Position::board, {2, kColumns}),
          "game"_a = column<std::int32_t>(positions, &Position::game),
          "chances"_a = column<float>(positions, &Position::target, {kChanceCount}),
          "rivals"_a = column<std::uint8_t>(positions, &Position::rival, {2, kColumns}),
          "rival_chances"_a = column<float>(positions, &Position::rival_target, {kChanceCount}),
          "disagreement"_a = column<float>(positions, &Position::disagreement),
          "after_rolls"_a =
              column<float>(positions, &Position::after_rolls, {kRollCount, kChanceCount})),
      py::dict("boards"_a = column<std::uint8_t>(decisions, &Decision::boards,
                                                 {Decision::kPlays, 2, kColumns}),
               "game"_a = column<std::int32_t>(decisions, &Decision::game),
               "plays"_a = column<std::int32_t>(decisions, &Decision::plays),
               "chances"_a =
                   column<float>(decisions, &Decision::chances, {Decision::kPlays, kChanceCount})));
}

py::dict cube_arrays(const std::shared_ptr<Network>& network, std::string_view cube_file,
                     const py::dict& columns, std::uint64_t seed, double trace, int threads) {
  const std::vector<GameStart> starts = starts_of(columns);
  const Perceptron cube = read_cube_network(TensorFile(cube_file), network->variant);
  const std::vector<CubeSample> samples = [&] {
    const GilReleased released;
    return cube_samples(network, cube, starts, {.seed = seed, .trace = trace},
                        interruptible(threads));
  }();
  return py::dict("boards"_a = column<std::uint8_t>(samples, &CubeSample::board, {2, kColumns}),
                  "game"_a = column<std::int32_t>(samples, &CubeSample::game),
                  "states"_a = column<std::uint8_t>(samples, &CubeSample::states, {kSampledStakes}),
                  "live"_a = column<float>(samples, &CubeSample::live, {kSampledStakes}),
                  "found"_a = column<float>(samples, &CubeSample::found, {kSampledStakes}));
}

/// (inputs, phases, possible endings) of boards that are known to be valid.
py::tuple network_inputs(int input_set, const CodeArray& codes, const ByteArray& boards) {
  const py::ssize_t rows = boards.size() / kBoardBytes;
  const bool by_side = static_cast<InputSet>(input_set) == InputSet::kSides;
  ByteArray inputs({rows, py::ssize_t{by_side ? 2 * kSideInputs : kBoardInputs}});
  ByteArray phases(rows);
  py::array_t<float> possible({rows, py::ssize_t{kChanceCount}});
  for (py::ssize_t row = 0; row < rows; ++row) {
    const Board board = Board::from_array(boards.data() + (row * kBoardBytes));
    with_game(coded_rules(codes.at(row)), [&]<Game G>(const G& game) {
      (by_side ? encode_sides<G> : encode_board<G>)(game, board, inputs.mutable_data(row));
      *phases.mutable_data(row) = static_cast<std::uint8_t>(phase_of<G>(board));
      std::ranges::copy(possible_endings<G>(board).to_array(), possible.mutable_data(row));
    });
  }
  return py::make_tuple(inputs, phases, possible);
}

py::array_t<int> buckets_of(const std::vector<int>& pip_bounds, const CodeArray& codes,
                            const ByteArray& boards) {
  const py::ssize_t rows = boards.size() / kBoardBytes;
  const Buckets buckets(pip_bounds);
  py::array_t<int> found(rows);
  for (py::ssize_t row = 0; row < rows; ++row) {
    const Board board = Board::from_array(boards.data() + (row * kBoardBytes));
    *found.mutable_data(row) = static_cast<int>(with_game(
        coded_rules(codes.at(row)), [&](const auto& game) { return buckets.of(game, board); }));
  }
  return found;
}

/// What the pruning network sees of the boards that plays lead to.
ByteArray pruning_inputs(const ByteArray& results) {
  const py::ssize_t rows = results.size() / kBoardBytes;
  ByteArray inputs({rows, py::ssize_t{kCheckerInputs}});
  for (py::ssize_t row = 0; row < rows; ++row) {
    encode_checkers(Board::from_array(results.data() + (row * kBoardBytes)).swapped(),
                    inputs.mutable_data(row));
  }
  return inputs;
}

}  // namespace

void bind_training(py::module_& module) {
  module.def("rules_code", &rules_code);
  module.def("usual_starts",
             [](const Network& network, bool with_options, int count, std::uint64_t seed) {
               return columns_of(usual_starts(network.variant, with_options, count, seed));
             });
  module.def("starts_at_walls", &wall_columns);
  module.def("self_play", &self_play_arrays);
  module.def("cube_samples", &cube_arrays);
  module.def("network_inputs", &network_inputs);
  module.def("buckets_of", &buckets_of);
  module.def("bucket_count", [](const std::vector<int>& bounds) { return Buckets(bounds).size(); });
  module.def("pruning_inputs", &pruning_inputs);
  module.def("feature_limits", [](const Rules& rules) {
    const auto limits = feature_limits(rules.variant);
    return std::vector<int>(limits.begin(), limits.end());
  });
  module.attr("BOARD_INPUTS") = kBoardInputs;
  module.attr("SIDE_INPUTS") = kSideInputs;
  module.attr("CHECKER_INPUTS") = kCheckerInputs;
  module.attr("PRUNING_WIDTH") = kPruningWidth;
  module.attr("FORMAT_1_SHIFT") = kFormat1Shift;
  module.attr("FORMAT_2_SHIFT") = kFormat2Shift;
  module.attr("LOGIT_BITS") = kLogitBits;
  module.attr("LUCK_SCALE") = kLuckScale;
  module.attr("CUBE_STATES") = kCubeStates;
  module.attr("HIGHEST_EFFICIENCY") = kHighestEfficiency;
}

}  // namespace nardy::python
