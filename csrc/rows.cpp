// What a table says of many positions besides their results: text and features.
#include "rows.hpp"

#include <pybind11/stl.h>

#include <bit>
#include <cstring>
#include <limits>

#include "notation/plays.hpp"
#include "notation/position_text.hpp"
#include "review/board_features.hpp"
#include "review/review.hpp"
#include "rules/game.hpp"

namespace nardy::python {
namespace {

using Codes = py::array_t<std::int32_t>;

/// Codes by a 64-bit key, in one flat array: a lookup is the inner loop of making a table.
class CodeTable {
 public:
  /// The code that `fits` among those of this key, or else the one that `make` gives.
  std::int32_t find(std::uint64_t key, const auto& fits, const auto& make) {
    std::size_t at = home_of(key);
    for (; slots_[at].code >= 0; at = (at + 1) & (slots_.size() - 1)) {
      if (slots_[at].key == key && fits(slots_[at].code)) {
        return slots_[at].code;
      }
    }
    const std::int32_t code = make();
    slots_[at] = {.key = key, .code = code};
    if (++filled_ > slots_.size() / 2) {
      grow();
    }
    return code;
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    std::int32_t code = -1;
  };

  [[nodiscard]] std::size_t home_of(std::uint64_t key) const {
    return (key * 0x9E3779B97F4A7C15U) >> std::countl_zero(std::uint64_t{slots_.size() - 1});
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
      if (slot.code >= 0) {
        std::size_t at = home_of(slot.key);
        while (slots_[at].code >= 0) {
          at = (at + 1) & (slots_.size() - 1);
        }
        slots_[at] = slot;
      }
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(128);
  std::size_t filled_ = 0;
};

/// Each distinct text once, end to end, as a dictionary of Arrow holds them.
class Dictionary {
 public:
  std::int32_t code_of(std::string_view text) {
    const auto is_text = [&](std::int32_t code) {
      return std::string_view(texts_.data() + ends_[code], texts_.data() + ends_[code + 1]) == text;
    };
    return codes_.find(std::hash<std::string_view>()(text), is_text, [&] {
      ends_.push_back(std::ssize(texts_ += text));
      return static_cast<std::int32_t>(ends_.size() - 2);
    });
  }

  /// The texts, their offsets, and the code of each row's.
  [[nodiscard]] py::tuple with(const Codes& codes) const {
    return py::make_tuple(py::bytes(texts_), IndexArray(std::ssize(ends_), ends_.data()), codes);
  }

 private:
  CodeTable codes_;
  std::string texts_;
  std::vector<std::int64_t> ends_{0};
};

py::tuple position_texts(const Rows& rows) {
  Dictionary texts;
  Codes codes(static_cast<py::ssize_t>(rows.size()));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    codes.mutable_data()[row] = texts.code_of(position_text(rows.position(row)));
  }
  return texts.with(codes);
}

/// Where a landing would hit, in the mover's numbers.
PointSet targets_of(const Position& position) {
  return with_game(position.rules, [&]<Game G>(const G&) {
    return G::kHits ? G::facing_set(position.board.theirs.blots()) : 0;
  });
}

/// Spelling a play takes about as long as judging it, and few plays are distinct. So each is
/// spelt once, and remembered by its steps with a mark on each that hits.
class MoveSpeller {
 public:
  std::int32_t code_of(const std::uint8_t* steps, PointSet targets) {
    std::uint64_t key = 0;
    std::memcpy(&key, steps, kStepsBytes);
    for (std::size_t step = 0; targets != 0 && step < kStepsBytes / 2; ++step) {
      key |= (contains(targets, steps[(2 * step) + 1] & 31) ? kMark : 0) << (16 * step);
    }
    const auto is_same = [](std::int32_t) { return true; };
    return codes_.find(key, is_same, [&] {
      std::array<Hop, kStepsBytes / 2> hops{};
      std::size_t count = 0;
      for (; count < hops.size() && steps[2 * count] != 0; ++count) {
        hops[count] = {.from = std::min<Point>(steps[2 * count], kBar),
                       .to = std::min<Point>(steps[(2 * count) + 1], kHead)};
      }
      return texts_.code_of(hops_text(std::span(hops).first(count), targets));
    });
  }

  [[nodiscard]] const Dictionary& texts() const { return texts_; }

 private:
  static constexpr std::uint64_t kMark = 0x80;

  CodeTable codes_;
  Dictionary texts_;
};

/// Row i's moves are the `steps` from `offsets[i]` to `offsets[i + 1]`.
py::tuple move_texts(const Rows& rows, const IndexArray& offsets, const ByteArray& steps) {
  MoveSpeller speller;
  Codes codes(steps.size() / static_cast<py::ssize_t>(kStepsBytes));
  std::int32_t* const out = codes.mutable_data();
  for (std::size_t row = 0, move = 0; row < rows.size(); ++row) {
    const PointSet targets = targets_of(rows.position(row));
    const auto end = static_cast<std::size_t>(std::min(offsets.at(row + 1), codes.size()));
    for (; move < end; ++move) {
      out[move] = speller.code_of(steps.data() + (move * kStepsBytes), targets);
    }
  }
  return speller.texts().with(codes);
}

/// The names, and the code of each row's. Without `turns`, no row is in the opening.
py::tuple phases(const Rows& rows, const std::optional<IndexArray>& turns) {
  py::array_t<std::int8_t> codes(static_cast<py::ssize_t>(rows.size()));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const int turn = turns ? static_cast<int>(turns->at(row)) : std::numeric_limits<int>::max();
    codes.mutable_data()[row] =
        static_cast<std::int8_t>(review::phase_of(rows.position(row), turn));
  }
  return py::make_tuple(review::kPhaseNames, codes);
}

/// The names, and the code of each loss's, or -1 for none.
py::tuple grades(const py::array_t<double, py::array::c_style>& losses) {
  py::array_t<std::int8_t> codes(losses.size());
  std::transform(losses.data(), losses.data() + losses.size(), codes.mutable_data(),
                 [](double loss) {
                   const std::optional<review::Grade> grade = review::grade_of(loss);
                   return static_cast<std::int8_t>(grade ? static_cast<int>(*grade) : -1);
                 });
  return py::make_tuple(review::kGradeNames, codes);
}

py::dict features(const Rows& rows) {
  const std::size_t count = rows.size();
  py::array_t<bool> contact(static_cast<py::ssize_t>(count));
  Codes numbers({2 * review::kSideFeatureNames.size(), count});
  bool* const contacts = contact.mutable_data();
  std::int32_t* const cells = numbers.mutable_data();
  {
    const GilReleased released;
    for (std::size_t row = 0; row < count; ++row) {
      const review::BoardFeatures found = review::features_of(rows.position(row));
      contacts[row] = found.contact;
      for (std::size_t i = 0; i < found.mine.size(); ++i) {
        cells[(2 * i * count) + row] = found.mine[i];
        cells[(((2 * i) + 1) * count) + row] = found.theirs[i];
      }
    }
  }
  py::dict columns("contact"_a = contact);
  for (const char* const name : review::kSideFeatureNames) {
    for (const std::string side : {"my_", "their_"}) {
      const py::object column = numbers[py::int_(columns.size() - 1)];
      columns[py::str(side + name)] = column;
    }
  }
  return columns;
}

}  // namespace

void bind_rows(py::module_& module) {
  py::class_<Rows>(module, "Rows")
      .def(py::init<ByteArray, std::vector<Rows::Terms>, IndexArray>())
      .def("position_texts", &position_texts)
      .def("move_texts", &move_texts)
      .def("phases", &phases)
      .def("features", &features);
  module.def("grades", &grades);
}

}  // namespace nardy::python
