// The position of a request, and what `boards` and `seat` add to its result.
#pragma once

#include <array>
#include <optional>

#include "commands/table.hpp"
#include "notation/position_text.hpp"

namespace nardy {

/// Two dice in the order in which they were given, which a reply repeats.
struct Throw {
  std::array<int, 2> faces;

  /// From `[6, 5]` or `"65"`. Throws InvalidArgument or ParseError.
  static Throw from_json(const Json& dice);

  [[nodiscard]] Dice dice() const { return Dice::of(faces[0], faces[1]); }
  [[nodiscard]] Json json() const { return Json::array_of(faces); }
};

/// `board` and `outcome`, which is null until the game is over.
Json board_json(const Position& position);

class Subject {
 public:
  explicit Subject(const Call& call);

  [[nodiscard]] const Position& position() const { return given_.position; }
  [[nodiscard]] const Rules& rules() const { return position().rules; }
  [[nodiscard]] std::optional<int> seat() const { return seat_; }

  /// Whether its ID says that the side on roll has doubled.
  [[nodiscard]] bool doubled() const { return given_.doubled; }

  /// The request's, or else those of its ID. A roll must be there.
  [[nodiscard]] std::optional<Throw> dice() const;
  [[nodiscard]] Throw roll() const;

  /// The request's, where null is cubeless, or else those of its ID.
  [[nodiscard]] std::optional<Stakes> stakes() const;

  /// `move`, `steps` and `after`, and then as add_aftermath().
  [[nodiscard]] Json played(Play play) const;

  /// Adds the board after the play, and how the play is seen from the seat.
  void add_aftermath(Json& move, Play play) const;

  /// A result that begins with the position. Its `fields` have the last word.
  [[nodiscard]] Json result(Json fields) const;

 private:
  const Json* fields_;
  GivenPosition given_;
  std::optional<int> seat_;
  bool with_boards_;
};

}  // namespace nardy
