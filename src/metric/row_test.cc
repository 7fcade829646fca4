#include "metric/row_test.h"

#include <memory>

namespace assay {
namespace {

/// The rows with a readable cell. Adds the other cells to `unread`.
Bitmap ReadableRows(const Column& column, const Readability& readable, int64_t& unread) {
  if (!readable) return column.valid;
  Bitmap rows = column.RowsWhere(readable(*column.values));
  unread += static_cast<int64_t>(column.cells() - rows.Count());
  return rows;
}

RowTest Needs(Readability readable, FailsIf rule, std::string_view name) {
  RowTest test = TestCells({.readable = std::move(readable)}, rule);
  test.key = std::string(name) + (rule == FailsIf::kAnyCellMisses ? " in each cell" : " in some cell");
  return test;
}

}  // namespace

RowTest TestCells(Condition condition, FailsIf rule) {
  return {[shared = std::make_shared<const Condition>(std::move(condition)), rule](Columns columns) {
    Tested tested{.failed_rows = Bitmap(columns[0]->rows(), rule == FailsIf::kEveryCellMisses)};
    for (const Column* column : columns) {
      const Values& values = *column->values;
      Bitmap met = ReadableRows(*column, shared->readable, tested.unread);
      if (shared->meets) met &= column->RowsWhere(values.Remember(shared.get(), [&] { return shared->meets(values); }));
      if (shared->null_meets) met |= ~column->valid;
      tested.met += static_cast<int64_t>(met.Count());
      if (rule == FailsIf::kEveryCellMisses) {
        tested.failed_rows &= ~std::move(met);
      } else {
        if (rule == FailsIf::kAnyCellMisses) met = ~std::move(met);
        tested.failed_rows |= met;
      }
    }
    return tested;
  }};
}

RowTest CompareCells(std::function<Bitmap(Columns)> compare, Readability readable, bool reversed) {
  return {[compare = std::move(compare), readable = std::move(readable), reversed](Columns columns) {
    Tested tested;
    Bitmap whole(columns[0]->rows(), true);
    for (const Column* column : columns) whole &= ReadableRows(*column, readable, tested.unread);
    const Bitmap met = compare(columns) & whole;
    tested.met = static_cast<int64_t>(met.Count());
    tested.failed_rows = reversed ? met | ~whole : ~met;
    return tested;
  }};
}

const Bitmap& HasNumber(const Values& values) { return values.Numbers().readable; }
const Bitmap& HasInteger(const Values& values) { return values.Integers().readable; }
Readability HasTime(DatePattern pattern) {
  return
      [pattern = std::move(pattern)](const Values& values) -> const Bitmap& { return values.Times(pattern).readable; };
}

RowTest NeedsValue() { return Needs(nullptr, FailsIf::kEveryCellMisses, "value"); }
RowTest NeedsNumber(FailsIf rule) { return Needs(HasNumber, rule, "number"); }
RowTest NeedsInteger() { return Needs(HasInteger, FailsIf::kEveryCellMisses, "integer"); }

}  // namespace assay
