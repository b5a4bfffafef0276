// What a season knows of its reviews without reading them: which of them count, and all that its
// index shows.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "review/identity.hpp"
#include "review/page.hpp"

namespace nardy::review {

/// A review in the season.
struct KeptReview {
  using Stamp = std::array<std::int64_t, 2>;  ///< When its file last changed, and its size.

  struct Mistake {
    double loss = 0;
    /// Its board and choices, as JSON. It is emptied, to keep the catalogue small, once the mistake
    /// is no longer among its player's worst.
    std::string card;
  };

  struct Seat {
    std::string name;
    std::array<Totals, kPhaseNames.size()> phases{};
    std::vector<Mistake> worst{};
  };

  /// `given`, completed by the options that this review was read with, where they do not conflict.
  [[nodiscard]] Json options_with(const Json& given) const;

  std::string name;  ///< Of its files, without a suffix.
  Identity identity;
  Json options;  ///< The terms and rule options that its record was read with.
  Stamp stamp{};
  Json shown{};  ///< Its line in the index.
  std::array<Seat, 2> seats{};
  std::vector<std::string> beaten_by{};  ///< Better reviews of the same match. It counts if none.
};

class Catalogue {
 public:
  /// From text(). It is empty if that is damaged, or from another release.
  explicit Catalogue(std::string_view text);
  [[nodiscard]] std::string text() const;

  [[nodiscard]] const std::vector<KeptReview>& reviews() const { return reviews_; }

  /// Takes the stamp of each file that there is, by name, and forgets the other reviews. Gives the
  /// names that must be entered, since they are new or have changed.
  std::vector<std::string> outdated(const Json& stamps);

  /// In place of any review of that name. `file` is that of its record. Null `options` are
  /// taken from the review's terms.
  void enter(const std::string& name, const Review& review, Identity identity,
             std::string_view file, const Json& options, const Json& stamp);

  /// The review that counts for this match, if there is any.
  [[nodiscard]] const KeptReview* best_of(const Identity& identity) const;

  /// The reviews to enter again before the index is made: a mistake whose card was emptied is
  /// among the worst again.
  [[nodiscard]] std::vector<std::string> lacking_cards();

  /// None unless at least `fewest` reviews count.
  std::optional<Page> index(std::size_t fewest);

 private:
  void forget(const std::string& name);

  std::vector<KeptReview> reviews_;
};

}  // namespace nardy::review
