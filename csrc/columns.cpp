// Results as an array for each field.
#include <limits>

#include "engine/doubt.hpp"
#include "rows.hpp"

namespace nardy::python {
namespace {

/// Fills a row at a time. Every row must put the same fields in the same order.
class Sheet {
 public:
  explicit Sheet(py::ssize_t rows) : rows_(rows) {}

  template <typename T>
  void put(const char* name, T value) {
    *cells<T>(name) = value;
  }

  void put(const char* name, const std::optional<double>& value) {
    void*& column = next_column();
    if (value && column == nullptr) {
      column = make<double>(name, {});
      std::fill_n(static_cast<double*>(column), rows_, std::numeric_limits<double>::quiet_NaN());
    }
    if (value) {
      static_cast<double*>(column)[row_] = *value;
    }
  }

  /// This row's part of an array whose rows have the given shape.
  template <typename T, py::ssize_t... kShape>
  T* cells(const char* name) {
    void*& column = next_column();
    if (column == nullptr) {
      column = make<T>(name, {kShape...});
    }
    return static_cast<T*>(column) + (row_ * (kShape * ... * 1));
  }

  void end_row() {
    ++row_;
    column_ = 0;
  }

  [[nodiscard]] const py::dict& arrays() const { return arrays_; }

 private:
  void*& next_column() {
    if (column_ == columns_.size()) {
      columns_.push_back(nullptr);
    }
    return columns_[column_++];
  }

  template <typename T>
  T* make(const char* name, std::vector<py::ssize_t> shape) {
    shape.insert(shape.begin(), rows_);
    py::array_t<T> array(shape);
    arrays_[name] = array;
    return array.mutable_data();
  }

  py::ssize_t rows_;
  py::ssize_t row_ = 0;
  std::size_t column_ = 0;
  std::vector<void*> columns_;
  py::dict arrays_;
};

// The names are those of to_json() in engine/results.hpp.
void put_worth(Sheet& sheet, const Evaluation& evaluation) {
  const auto [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = evaluation.chances;
  sheet.put("equity", evaluation.equity);
  sheet.put("win", win);
  sheet.put("win_gammon", win_gammon);
  sheet.put("win_backgammon", win_backgammon);
  sheet.put("lose_gammon", lose_gammon);
  sheet.put("lose_backgammon", lose_backgammon);
  sheet.put("cubeless_equity", evaluation.cubeless_equity);
  sheet.put("match_win", evaluation.match_win);
  sheet.put("trials", evaluation.trials);
  sheet.put("stderr", evaluation.error);
}

void put(Sheet& sheet, const Evaluation& evaluation) {
  put_worth(sheet, evaluation);
  sheet.put("uncertainty", evaluation.uncertainty);
}

void put(Sheet& sheet, const RankedMove& move) {
  put(sheet, move.evaluation);
  sheet.put("loss", move.loss);
  sheet.put("loss_stderr", move.loss_error);
  sheet.put("loss_uncertainty", move.loss_uncertainty);
  sheet.put("in_doubt", move.in_doubt);
  sheet.put("depth", static_cast<std::uint8_t>(move.depth));
  move.result.to_array(sheet.cells<std::uint8_t, 2, kColumns>("boards"));
  write_steps(move.play, sheet.cells<std::uint8_t, kStepsBytes / 2, 2>("steps"));
}

void put(Sheet& sheet, const CubeAnalysis& cube) {
  put_worth(sheet, cube.evaluation);
  sheet.put("uncertainty", uncertainty_of(cube));
  sheet.put("in_doubt", is_in_doubt(cube));
  sheet.put("no_double", cube.advice.no_double);
  sheet.put("double_take", cube.advice.double_take);
  sheet.put("double_pass", cube.advice.double_pass);
  sheet.put("no_double_stderr", cube.no_double_error);
  sheet.put("double_take_stderr", cube.double_take_error);
  sheet.put("available", cube.advice.available);
  sheet.put("should_double", cube.advice.should_double);
  sheet.put("should_take", cube.advice.should_take);
  sheet.put("should_beaver", cube.advice.should_beaver);
  sheet.put("too_good", cube.advice.too_good);
}

std::span<const RankedMove> rows_of(const std::vector<RankedMove>& moves) { return moves; }

template <typename One>
std::span<const One> rows_of(const One& result) {
  return {&result, 1};
}

}  // namespace

py::dict columns_of(std::span<const Result> results, const Result& example) {
  IndexArray offsets(std::ssize(results) + 1);
  std::int64_t* end = offsets.mutable_data();
  *end = 0;
  for (const Result& result : results) {
    end[1] = *end + std::visit([](const auto& each) { return std::ssize(rows_of(each)); }, result);
    ++end;
  }
  if (*end == 0) {  // Finished games have no moves, but callers still need each array's type.
    py::dict empty("offsets"_a = offsets);
    for (const auto& [name, array] : columns_of({&example, 1})) {
      empty.attr("setdefault")(name, array[py::slice(0, 0, 1)]);
    }
    return empty;
  }
  Sheet sheet(*end);
  for (const Result& result : results) {
    std::visit(
        [&](const auto& each) {
          for (const auto& row : rows_of(each)) {
            put(sheet, row);
            sheet.end_row();
          }
        },
        result);
  }
  sheet.arrays()["offsets"] = offsets;
  return sheet.arrays();
}

}  // namespace nardy::python
