#include "notation/diagram.hpp"

#include <algorithm>

namespace nardy {
namespace {

constexpr int kDiagramRows = 5;

std::string number_cell(int number) {
  return (number < 10 ? " " : "") + std::to_string(number) + " ";
}

/// `came` is how many checkers the last move added. A stack too tall to draw shows its count.
std::string checker_cell(const char* mark, int count, int came, int height) {
  if (height == kDiagramRows && count > height) {
    return number_cell(count);
  }
  if (height > std::min(count, count - came) && height <= std::max(count, count - came)) {
    return came > 0 ? " o " : " * ";
  }
  if (count >= height) {
    return mark;
  }
  return height == 1 ? " . " : "   ";
}

/// The twelve points of the top or the bottom half, from left to right.
template <typename Cell>
std::string diagram_line(bool is_top, char wall, const Cell& cell) {
  std::string line;
  for (int column = 0; column < 12; ++column) {
    line.append(column % 6 == 0 ? 1 : 0, wall).append(cell(is_top ? 13 + column : 12 - column));
  }
  line += wall;
  return line.erase(line.find_last_not_of(' ') + 1);
}

std::string side_summary(const Side& side) {
  std::string text = std::to_string(side.pips) + " pips";
  text += side.count[kBar] > 0 ? ", " + std::to_string(side.count[kBar]) + " on the bar" : "";
  return text + (side.off() > 0 ? ", " + std::to_string(side.off()) + " off" : "");
}

}  // namespace

std::string diagram(const Position& position, std::span<const Hop> last) {
  const Board& board = position.board;
  const auto row = [&](bool is_top, int height) {
    const auto cell = [&](Point point) {
      const int mine = board.mine.count[point];
      const int theirs = board.theirs.count[facing(position.rules.variant, point)];
      const auto came =
          std::ranges::count(last, point, &Hop::to) - std::ranges::count(last, point, &Hop::from);
      return checker_cell(mine > 0 ? " X " : " O ", mine + theirs, static_cast<int>(came), height);
    };
    return diagram_line(is_top, '|', cell) + "\n";
  };
  const std::string edge = diagram_line(true, '+', [](Point) { return "---"; });
  std::string top = diagram_line(true, ' ', number_cell) + "\n";
  top += edge + "  O  " + side_summary(board.theirs) + "\n";
  std::string bottom = edge + "  X  " + side_summary(board.mine);
  bottom += board.finished() ? ", has lost\n" : ", on roll\n";
  bottom += diagram_line(false, ' ', number_cell);
  for (int height = 1; height <= kDiagramRows; ++height) {
    top += row(true, height);
    bottom.insert(0, row(false, height));
  }
  return top + diagram_line(true, '|', [](Point) { return "   "; }) + "\n" + bottom;
}

}  // namespace nardy
