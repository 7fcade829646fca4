#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "metric/metric_set.h"
#include "metric/sample.h"
#include "metric/value_feed.h"

namespace assay {

struct MetricOutcome {
  MetricValue value;
  int64_t failed_rows = 0;
  /// Cells that were not null, but could not be read as the metric needs.
  int64_t unread = 0;
  /// The first failing rows. They may still lack their place and values.
  std::vector<Sample> samples;
  /// Why there is no value, if the metric could not be computed.
  std::optional<std::string> fault;
};

/// The state of all of a MetricSet over some rows. The rules of Accumulator hold for it.
class MetricStates {
 public:
  /// Gives the place of one of a batch's consecutive rows.
  using Locate = std::function<RowPlace(size_t)>;

  /// `set` must outlive this.
  MetricStates(const MetricSet& set, const AccumulatorContext& context);

  /// To measure some rows only, pass Batch::Select().
  void Update(const Batch& batch, const Locate& locate);
  void Compact();
  void Merge(MetricStates& later);
  void Transfer(Archive& archive);

  /// Spares this state the tests that have already gone wrong in `other`.
  void InheritFaults(const MetricStates& other);

  int64_t rows() const { return rows_; }
  /// Nothing may be added after this.
  MetricOutcome Finish(size_t metric);

 private:
  struct TestState {
    int64_t met = 0;
    int64_t unread = 0;
    int64_t failed_rows = 0;
    std::vector<Sample> samples;
    std::optional<std::string> fault;

    void Transfer(Archive& archive) { archive(met, unread, failed_rows, samples, fault); }
  };

  Columns Pick(const MetricSet::Slots& slots, const Batch& batch);
  void RunTest(const MetricSet::Test& test, TestState& state, const Batch& batch, const Locate& locate);
  void FlushFeeds();

  const MetricSet* set_;
  size_t most_samples_;
  int64_t rows_ = 0;
  std::vector<TestState> tests_;
  std::vector<std::unique_ptr<Accumulator>> accumulators_;
  std::map<size_t, ValueFeed> feeds_;  // by slot
  std::vector<const Column*> picked_;
};

}  // namespace assay
