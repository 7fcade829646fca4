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
    const Measurement* measurement;
    std::vector<size_t> columns;
    size_t group = 0;
    size_t number = 0;  // in its group
  };

  const Dataset* dataset = nullptr;
  std::shared_ptr<const Source> source;
  std::vector<size_t> key;
  std::vector<Metric> metrics;
  /// The costliest first, so that short tasks fill the gaps at the end. There is at least one.
  std::vector<MetricSet> groups;
  SplitRequest splits;
};

/// Finds the columns of the dataset's key and measurements, and reports those that the source lacks or has twice.
ScanPlan BindColumns(const Stage& stage, const Dataset& dataset, std::shared_ptr<const Source> source,
                     bool case_sensitive, Diagnostics& diagnostics);

/// Fills in the groups and the splits, once the job is known to be sound.
void GroupMetrics(ScanPlan& plan);

}  // namespace assay
