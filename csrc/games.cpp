// Whole games of a player against itself, as an array for each field.
#include "learning/whole_games.hpp"
#include "rows.hpp"

namespace nardy::python {
namespace {

py::dict arrays_of(const std::vector<PlayedGame>& games) {
  IndexArray offsets(std::ssize(games) + 1);
  std::size_t count = 0;
  for (std::size_t i = 0; i <= games.size(); ++i) {
    offsets.mutable_at(i) = static_cast<std::int64_t>(count);
    count += i < games.size() ? games[i].turns.size() : 0;
  }
  ByteArray boards({count, std::size_t{2}, std::size_t{kColumns}});
  ByteArray dice({count, std::size_t{2}});
  ByteArray steps({count, kStepsBytes / 2, std::size_t{2}});
  py::array_t<std::int8_t> results(static_cast<py::ssize_t>(count));
  py::array_t<bool> explored(results.size());
  std::size_t row = 0;
  for (const PlayedGame& game : games) {
    int points = game.turns.size() % 2 == 1 ? game.points : -game.points;
    for (const PlayedTurn& turn : game.turns) {
      std::ranges::copy(turn.board, boards.mutable_data() + (row * kBoardBytes));
      std::ranges::copy(turn.faces, dice.mutable_data() + (2 * row));
      write_steps(turn.play, steps.mutable_data() + (row * kStepsBytes));
      results.mutable_data()[row] = static_cast<std::int8_t>(std::exchange(points, -points));
      explored.mutable_data()[row++] = turn.explored;
    }
  }
  return py::dict("offsets"_a = offsets, "boards"_a = boards, "dice"_a = dice,
                  "results"_a = results, "explored"_a = explored, "_steps"_a = steps);
}

/// The games begin from the rows in turn. `roll((count, without_doubles))` gives uint8[count, 2].
py::dict whole_games(const Player& player, const Rows& rows, std::size_t count, bool from_start,
                     double exploration, std::uint64_t seed, py::handle roll, int threads,
                     py::handle progress) {
  const WholeGames plan{
      .rules = rows.rules(0),
      .player = player,
      .from_start = from_start,
      .exploration = exploration,
      .seed = seed,
      .roll = [roll](std::span<ThrownDice> rolls, bool without_doubles) {
        const GilHeld gil;
        const auto faces =
            call(roll, py::make_tuple(rolls.size(), without_doubles)).cast<ByteArray>();
        for (std::size_t i = 0; i < rolls.size(); ++i) {
          rolls[i] = {faces.at(i, 0), faces.at(i, 1)};
        }
      }};
  std::vector<Board> starts(count);
  for (std::size_t i = 0; i < count; ++i) {
    starts[i] = i < rows.size() ? rows.board(i) : starts[i - rows.size()];
  }
  std::vector<PlayedGame> games;
  {
    const GilReleased released;
    games = play_whole_games(plan, std::move(starts), interruptible(threads, progress));
  }
  return arrays_of(games);
}

}  // namespace

void bind_games(py::module_& module) { module.def("whole_games", &whole_games); }

}  // namespace nardy::python
