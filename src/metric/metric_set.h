#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "metric/recipe.h"

namespace assay {

/// Metrics that read the same batches, with each test and accumulator that they share listed once.
/// Once built it may serve many threads.
class MetricSet {
 public:
  /// `columns` are numbers in the source's schema. Returns the metric's number in this set.
  size_t Add(const Recipe& recipe, const std::vector<size_t>& columns);
  /// Reads a column only to show it with every failing row.
  void ShowWithSamples(size_t column) { shown_.push_back(Slot(column)); }

  /// What a batch must hold, in order.
  const std::vector<size_t>& columns() const { return columns_; }

 private:
  friend class MetricStates;
  using Slots = std::vector<size_t>;  // positions in a batch

  struct Test {
    RowTest test;
    Slots slots;
  };
  struct Aggregation {
    Recipe recipe;
    Slots slots;
  };
  struct Metric {
    std::function<MetricValue(const Findings&)> finish;
    size_t columns;
    std::optional<size_t> test;
    std::optional<size_t> aggregation;
  };

  size_t Slot(size_t column);

  std::vector<size_t> columns_;
  std::map<size_t, size_t> slots_;
  Slots shown_;
  std::vector<Test> tests_;
  std::vector<Aggregation> aggregations_;
  std::vector<Metric> metrics_;
  std::map<std::pair<std::string, Slots>, size_t> shared_;
};

}  // namespace assay
