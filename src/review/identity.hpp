// Which match a record is, whoever wrote it, however much of it there is, and despite a typo.
//
// A match is known by its rolls and their plays. Two records are of one match if the games that
// both hold agree but for a slip now and then. Where they share too few plays to rule out chance,
// the players and the date must agree too.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "review/review.hpp"

namespace nardy::review {

/// The first date in the record's EventDate, or else in the name of its file, in ISO form.
std::optional<std::string> date_of(const Review& record, std::string_view file);

/// All that is needed of a record, or of its review, to know it again.
class Identity {
 public:
  /// `names` are those of the players with their case folded, for which the core has no tables.
  Identity(const Review& record, std::array<std::string, 2> names, std::string_view file);

  /// From to_json(), which holds none of the users' text. Throws InvalidArgument.
  explicit Identity(const Json& stored);
  [[nodiscard]] Json to_json() const;

  [[nodiscard]] const std::optional<std::string>& date() const { return date_; }

  [[nodiscard]] bool is_same_match(const Identity& other) const;
  [[nodiscard]] bool has_same_plays(const Identity& other) const { return games_ == other.games_; }

  /// Whether this is a record of the same match that goes at least as far in each game.
  [[nodiscard]] bool covers(const Identity& other) const;

  /// Of two records of one match, the fuller is better, or else the one with fewer illegal plays.
  /// Positive if that is this one, negative if it is the other, and 0 if neither.
  [[nodiscard]] std::int64_t lead_over(const Identity& other) const;

 private:
  struct Agreement {
    std::int64_t plays = 0;
    std::int64_t slips = 0;
  };

  struct Plays {
    std::string digests;  ///< A few digits for each roll and its play, end to end.
    bool finished = false;

    [[nodiscard]] std::int64_t count() const;

    /// The first `plays`, cut into runs of this `length`, in sorted order.
    [[nodiscard]] std::vector<std::string_view> runs(std::int64_t plays, int length) const;

    [[nodiscard]] Agreement agreement(const Plays& other) const;
    bool operator==(const Plays&) const = default;
  };

  void list_openings();
  [[nodiscard]] std::int64_t plays() const;
  [[nodiscard]] Agreement agreement(const Identity& other, std::int64_t shift) const;

  /// How far the other's game numbers are ahead, or none if it is another match.
  [[nodiscard]] std::optional<std::int64_t> shift_to(const Identity& other) const;

  std::string pair_;  ///< A digest of the players' names.
  std::optional<std::string> date_;
  std::map<std::int64_t, Plays> games_;  ///< By their numbers.
  std::int64_t illegal_plays_ = 0;

  /// Sorted. Records of one match share one of these, which rules most others out at once.
  std::vector<std::string> openings_;
};

}  // namespace nardy::review
