#pragma once

#include <fmt/format.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <typeinfo>
#include <vector>

#include "base/number.h"
#include "metric/accumulator.h"
#include "metric/params.h"
#include "metric/row_test.h"

namespace assay {

class KeySet;

struct TopEntry {
  std::string value;
  double frequency;
};

struct LateFailures {
  int64_t count;
  std::vector<Address> first;
};

struct MetricValue {
  MetricValue() = default;
  template <std::convertible_to<std::optional<Number>> T>
  MetricValue(T value) : number(std::move(value)) {}

  /// Nothing if it is not defined, like the minimum of no numbers.
  std::optional<Number> number;
  std::optional<std::vector<TopEntry>> top;
  /// For a metric whose failing rows are known only at the end.
  std::optional<LateFailures> late_failures;
  /// For a measure: tells its bad rows in a later pass over the same splits. Thread-safe.
  std::function<Bitmap(Columns, const Batch&)> bad_rows;
  std::shared_ptr<const KeySet> keys;
};

/// What the scan found for one metric.
struct Findings {
  int64_t rows;
  /// Rows times the metric's columns.
  int64_t cells;
  /// The total of its test's Tested::met.
  int64_t met;
  int64_t failed_rows;
  Accumulator* accumulator;
};

/// What a metric with given parameters needs from a scan, and how its value follows. The engine sees to nulls,
/// dictionaries, several columns, sharing and samples.
struct Recipe {
  /// Empty if no row can fail during the scan.
  RowTest test;
  /// Empty if counts are enough.
  std::function<std::unique_ptr<Accumulator>(const AccumulatorContext&)> make_accumulator;
  /// Metrics of the same columns with the same key share one accumulator.
  std::string accumulator_key;
  bool by_value = false;
  std::function<MetricValue(const Findings&)> finish;
  /// It gives MetricValue::late_failures, whose rows are fetched in a second pass.
  bool fails_late = false;
};

/// The value is how often the test's condition is met.
inline Recipe Count(RowTest test) {
  return {.test = std::move(test), .finish = [](const Findings& found) { return found.met; }};
}

/// The value is the number of cells that meet the condition.
inline Recipe CountCells(const Params& params, Condition condition) {
  return Count(TestCells(std::move(condition), params.reversed ? FailsIf::kAnyCellMeets : FailsIf::kAnyCellMisses));
}

/// The value is what `finish` makes of a `State(args...)` that has seen all rows.
template <typename State, typename Finish, typename... Args>
Recipe Aggregate(RowTest test, Finish finish, Args... args) {
  return {.test = std::move(test),
          .make_accumulator = [=](const AccumulatorContext& context) -> std::unique_ptr<Accumulator> {
            return std::make_unique<AccumulatorOf<State>>(context, args...);
          },
          .accumulator_key = (std::string(typeid(State).name()) + ... + fmt::format(" {}", args)),
          .by_value = ByValue<State>,
          .finish = [finish](const Findings& found) -> MetricValue {
            return std::invoke(finish, static_cast<AccumulatorOf<State>*>(found.accumulator)->state);
          }};
}

}  // namespace assay
