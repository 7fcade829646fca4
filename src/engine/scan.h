#pragma once

#include <functional>
#include <vector>

#include "engine/plan.h"
#include "engine/results.h"

namespace assay {

/// Told what share of a dataset is done, by one thread at a time.
using Progress = std::function<void(const std::string& dataset, double done)>;

struct ScanResult {
  int64_t rows = 0;
  /// One for each of the plan's metrics.
  std::vector<MetricValue> values;
  /// One for each that is a measurement.
  std::vector<MetricResult> metrics;
};

/// Reads the source once, and then only the rows of samples that still lack values. Throws RunFailure.
ScanResult Scan(const ScanPlan& plan, const AccumulatorContext& context, const Progress& progress);

}  // namespace assay
