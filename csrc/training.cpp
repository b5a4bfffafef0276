// Self-play, and the architecture that the trainer must build.
#include <span>

#include "convert.hpp"
#include "learning/self_play.hpp"

namespace nardy::python {
namespace {

/// One member of each sample, as an array of T whose rows have this shape.
template <typename T, typename Sample, typename Member>
py::array_t<T> column(const std::vector<Sample>& samples, Member Sample::* member,
                      std::vector<py::ssize_t> shape) {
  shape.insert(shape.begin(), std::ssize(samples));
  py::array_t<T> array(shape);
  T* next = array.mutable_data();
  for (const Sample& sample : samples) {
    std::memcpy(next, &(sample.*member), sizeof(Member));
    next += sizeof(Member) / sizeof(T);  // NOLINT(bugprone-sizeof-expression)
  }
  return array;
}

py::tuple self_play_arrays(const std::shared_ptr<Network>& network, std::uint64_t seed,
                           std::uint64_t first_game, std::size_t games, double trace, int threads) {
  const Samples samples = [&] {
    const GilReleased released;
    const SelfPlay plan{.seed = seed, .first_game = first_game, .games = games, .trace = trace};
    return self_play(network, plan, interruptible(threads));
  }();
  const auto& [positions, decisions] = samples;
  constexpr int kPlays = DecisionSample::kPlays;
  return py::make_tuple(
      column<std::uint8_t>(positions, &PositionSample::inputs, {kInputCount}),
      column<float>(positions, &PositionSample::target, {kChanceCount}),
      column<float>(positions, &PositionSample::possible, {kChanceCount}),
      column<std::uint8_t>(decisions, &DecisionSample::inputs, {kPlays, kCheckerInputs}),
      column<float>(decisions, &DecisionSample::equities, {kPlays}));
}

}  // namespace

void bind_training(py::module_& module) {
  module.def("self_play", &self_play_arrays);
  module.attr("INPUTS_VERSION") = kInputsVersion;
  module.attr("INPUTS") = kInputCount;
  module.attr("CHECKER_INPUTS") = kCheckerInputs;
  module.attr("SECOND_WIDTH") = kSecondWidth;
  module.attr("THIRD_WIDTH") = kThirdWidth;
  module.attr("SIFTER_WIDTH") = kSifterWidth;
  module.attr("UNIT_BITS") = kUnitBits;
  module.attr("WEIGHT_BITS") = kWeightBits;
  module.attr("ABSENT_PLAY") = DecisionSample::kAbsent;
}

}  // namespace nardy::python
