#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "column/column.h"

namespace assay {

/// What a test found in one batch.
struct Tested {
  Bitmap failed_rows;
  /// Cells, or for a comparison rows, that met the condition.
  int64_t met = 0;
  /// Cells that were not null, yet had no number, integer or time to test.
  int64_t unread = 0;
};

/// Decides which rows fail a metric. It holds no state, and is thread-safe. It may throw MetricFault.
struct RowTest {
  std::function<Tested(Columns)> run;
  /// Tests of the same columns with the same key, if they have one, are run once.
  std::string key;
};

/// Marks some of the values.
using ValueTest = std::function<Bitmap(const Values&)>;
/// Gives the values that have the reading which a test needs.
using Readability = std::function<const Bitmap&(const Values&)>;

struct Condition {
  /// Its verdict on unreadable values does not count: they never meet a condition.
  ValueTest meets;
  /// Empty if any value will do.
  Readability readable;
  bool null_meets = false;
};

enum class FailsIf : uint8_t { kAnyCellMisses, kAnyCellMeets, kEveryCellMisses };

/// A test of each cell on its own. It is run once for each entry of a dictionary.
RowTest TestCells(Condition condition, FailsIf rule);

/// A comparison among the cells of a row, which marks the rows that meet it. A row with a null or unreadable cell is
/// not counted, and fails even if `reversed`.
RowTest CompareCells(std::function<Bitmap(Columns)> compare, Readability readable, bool reversed);

const Bitmap& HasNumber(const Values& values);
const Bitmap& HasInteger(const Values& values);
Readability HasTime(DatePattern pattern);

// For aggregates, whose rows fail if they have nothing to add.
RowTest NeedsValue();
RowTest NeedsNumber(FailsIf rule);
RowTest NeedsInteger();

}  // namespace assay
