// Self-play, and what the trainer must know of the networks' inputs.
#include <pybind11/stl.h>

#include <span>

#include "convert.hpp"
#include "engine/weights/architecture.hpp"
#include "eval/network/luck.hpp"
#include "learning/cube_samples.hpp"
#include "learning/self_play.hpp"
#include "learning/set_ups.hpp"
#include "search/cube_states.hpp"

namespace nardy::python {
namespace {

/// The rules of each row of a batch: `table[places[row]]`.
class RowRules {
 public:
  RowRules(const std::vector<Rules>& table, const ByteArray& places, py::ssize_t rows)
      : table_(table), places_(places.data(), places.size()) {
    if (places.size() != rows || (rows > 0 && std::ranges::max(places_) >= table.size())) {
      throw InvalidArgument("wrong_shape", "each row needs the place of its rules in the table");
    }
  }

  const Rules& operator[](std::size_t row) const { return table_[places_[row]]; }

 private:
  std::span<const Rules> table_;
  std::span<const std::uint8_t> places_;
};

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

ByteArray set_up_boards(const std::vector<Rules>& table, const ByteArray& places,
                        const ByteArray& kinds, std::uint64_t seed) {
  const RowRules rules(table, places, kinds.size());
  ByteArray boards({kinds.size(), py::ssize_t{2}, py::ssize_t{kColumns}});
  for (py::ssize_t row = 0; row < kinds.size(); ++row) {
    Random random(random_at(scramble(~seed), row));
    set_up(rules[row], static_cast<SetUp>(kinds.at(row)), random)
        .to_array(boards.mutable_data(row));
  }
  return boards;
}

std::vector<GameStart> starts_of(const std::vector<Rules>& table, const ByteArray& places,
                                 const ByteArray& boards, const std::vector<int>& turns) {
  const RowRules rules(table, places, boards.shape(0));
  std::vector<GameStart> starts(places.size());
  for (std::size_t row = 0; row < starts.size(); ++row) {
    starts[row] = {.rules = rules[row],
                   .board = board_at(boards.data(), row, rules[row]),
                   .turns = turns.at(row)};
  }
  return starts;
}

py::tuple self_play_arrays(const std::shared_ptr<Network>& network, const std::vector<Rules>& table,
                           const ByteArray& places, const ByteArray& boards,
                           const std::vector<int>& turns, std::uint64_t seed, bool labelled,
                           double trace, double decided, int threads) {
  const std::vector<GameStart> starts = starts_of(table, places, boards, turns);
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
                     const std::vector<Rules>& table, const ByteArray& places,
                     const ByteArray& boards, const std::vector<int>& turns, std::uint64_t seed,
                     double trace, int threads) {
  const std::vector<GameStart> starts = starts_of(table, places, boards, turns);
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
py::tuple network_inputs(int input_set, const std::vector<Rules>& table, const ByteArray& places,
                         const ByteArray& boards) {
  const py::ssize_t rows = boards.size() / kBoardBytes;
  const RowRules rules(table, places, rows);
  const bool by_side = static_cast<InputSet>(input_set) == InputSet::kSides;
  ByteArray inputs({rows, py::ssize_t{by_side ? 2 * kSideInputs : kBoardInputs}});
  ByteArray phases(rows);
  py::array_t<float> possible({rows, py::ssize_t{kChanceCount}});
  for (py::ssize_t row = 0; row < rows; ++row) {
    const Board board = Board::from_array(boards.data() + (row * kBoardBytes));
    with_game(rules[row], [&]<Game G>(const G& game) {
      (by_side ? encode_sides<G> : encode_board<G>)(game, board, inputs.mutable_data(row));
      *phases.mutable_data(row) = static_cast<std::uint8_t>(phase_of<G>(board));
      std::ranges::copy(possible_endings<G>(board).to_array(), possible.mutable_data(row));
    });
  }
  return py::make_tuple(inputs, phases, possible);
}

py::array_t<int> buckets_of(const std::vector<int>& pip_bounds, const std::vector<Rules>& table,
                            const ByteArray& places, const ByteArray& boards) {
  const py::ssize_t rows = boards.size() / kBoardBytes;
  const RowRules rules(table, places, rows);
  const Buckets buckets(pip_bounds);
  py::array_t<int> found(rows);
  for (py::ssize_t row = 0; row < rows; ++row) {
    const Board board = Board::from_array(boards.data() + (row * kBoardBytes));
    *found.mutable_data(row) = static_cast<int>(
        with_game(rules[row], [&](const auto& game) { return buckets.of(game, board); }));
  }
  return found;
}

/// For each board, the longest wall ahead of the side on roll, and that ahead of the other.
ByteArray wall_lengths(const Rules& rules, const ByteArray& boards) {
  const py::ssize_t rows = boards.size() / kBoardBytes;
  ByteArray lengths({rows, py::ssize_t{2}});
  with_game(rules, [&]<Game G>(const G& /*game*/) {
    for (py::ssize_t row = 0; row < rows; ++row) {
      const auto [mine, theirs] = Board::from_array(boards.data() + (row * kBoardBytes));
      *lengths.mutable_data(row, 0) = longest_wall(obstacles<G>(mine, theirs)).length;
      *lengths.mutable_data(row, 1) = longest_wall(obstacles<G>(theirs, mine)).length;
    }
  });
  return lengths;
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
  module.def("set_up", &set_up_boards);
  module.def("self_play", &self_play_arrays);
  module.def("cube_samples", &cube_arrays);
  module.def("network_inputs", &network_inputs);
  module.def("buckets_of", &buckets_of);
  module.def("bucket_count", [](const std::vector<int>& bounds) { return Buckets(bounds).size(); });
  module.def("wall_lengths", &wall_lengths);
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
