// Results as an array for each field.
#include <limits>

#include "engine/result_fields.hpp"
#include "rows.hpp"

namespace nardy::python {
namespace {

/// Fills a row at a time. Every row must put the same fields in the same order.
class Sheet {
 public:
  explicit Sheet(py::ssize_t rows) : rows_(rows) {}

  template <typename T>
  void operator()(const char* name, T value) {
    *cells<T>(name) = value;
  }

  void operator()(const char* name, const std::optional<double>& value) {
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

void put(Sheet& sheet, const Evaluation& evaluation) {
  put_evaluation(evaluation, sheet);
  put_trials(evaluation, sheet);
}

void put(Sheet& sheet, const RankedMove& move) {
  put_evaluation(move.evaluation, sheet);
  put_ranking(move, sheet);
  move.result.to_array(sheet.cells<std::uint8_t, 2, kColumns>("boards"));
  write_steps(move.play, sheet.cells<std::uint8_t, kStepsBytes / 2, 2>("steps"));
}

void put(Sheet& sheet, const CubeAnalysis& cube) {
  put_worth(cube.evaluation, sheet);
  put_advice(cube.advice, sheet);
  put_errors(cube, sheet);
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
