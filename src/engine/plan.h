#pragma once

#include <memory>
#include <vector>

#include "job/job.h"
#include "metric/metric_set.h"
#include "source/source.h"

namespace assay {

/// One dataset's scan: its source, and its metrics in groups that share no column. A task is a split and a group.
struct ScanPlan {
  struct Metric {
    /// Null for a figure of a measure.
    const Measurement* measurement = nullptr;
    Recipe recipe;
    std::vector<size_t> columns;
    size_t group = 0;
    size_t number = 0;  // in its group
  };

  /// For messages and results.
  std::string name;
  std::shared_ptr<const Source> source;
  std::vector<size_t> key;
  std::vector<Metric> metrics;
  /// Columns that a later pass will read by address.
  std::vector<size_t> read_later;
  /// The chance that a row is measured.
  double sample = 1;
  /// The costliest first, so that short tasks fill the gaps at the end. There is at least one.
  std::vector<MetricSet> groups;
  SplitRequest splits;
};

/// Reports the names that the plan's source lacks or has twice, and leaves them out. `entry` is whose they are.
std::vector<size_t> FindColumns(const std::vector<Name>& names, const ScanPlan& plan, std::string_view entry,
                                bool case_sensitive, Diagnostics& diagnostics);

/// Finds the columns of the dataset's key and measurements.
ScanPlan BindColumns(const Stage& stage, const Dataset& dataset, std::shared_ptr<const Source> source,
                     bool case_sensitive, Diagnostics& diagnostics);

/// Fills in the groups and the splits, once the job is known to be sound.
void GroupMetrics(ScanPlan& plan);

}  // namespace assay
