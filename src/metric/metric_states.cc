#include "metric/metric_states.h"

namespace assay {

MetricStates::MetricStates(const MetricSet& set, const AccumulatorContext& context)
    : set_(&set), most_samples_(context.samples), tests_(set.tests_.size()) {
  for (const auto& [recipe, slots] : set.aggregations_) {
    accumulators_.push_back(recipe.make_accumulator(context));
    if (!recipe.by_value) continue;
    for (const size_t slot : slots) feeds_[slot].Subscribe(*accumulators_.back());
  }
}

Columns MetricStates::Pick(const MetricSet::Slots& slots, const Batch& batch) {
  picked_.clear();
  for (const size_t slot : slots) picked_.push_back(&batch.columns[slot]);
  return picked_;
}

void MetricStates::RunTest(const MetricSet::Test& test, TestState& state, const Batch& batch, const Locate& locate) {
  const Tested tested = test.test.run(Pick(test.slots, batch));
  state.met += tested.met;
  state.unread += tested.unread;
  state.failed_rows += static_cast<int64_t>(tested.failed_rows.Count());
  const auto keep = [&](size_t row) {
    Sample& sample = state.samples.emplace_back(batch.AddressAt(row), locate(batch.OriginOf(row)));
    for (const MetricSet::Slots* slots : {&set_->shown_, &test.slots}) {
      for (const size_t slot : *slots) sample.Note(set_->columns_[slot], batch.columns[slot], row);
    }
  };
  tested.failed_rows.ForEach(keep, most_samples_ - state.samples.size());
}

void MetricStates::Update(const Batch& batch, const Locate& locate) {
  if (batch.rows == 0) return;
  rows_ += static_cast<int64_t>(batch.rows);
  for (size_t t = 0; t < tests_.size(); ++t) {
    try {
      if (!tests_[t].fault) RunTest(set_->tests_[t], tests_[t], batch, locate);
    } catch (const MetricFault& fault) {
      tests_[t].fault = fault.what();
    }
  }
  for (auto& [slot, feed] : feeds_) feed.Add(batch.columns[slot]);
  for (size_t a = 0; a < accumulators_.size(); ++a) {
    const auto& [recipe, slots] = set_->aggregations_[a];
    if (!recipe.by_value) accumulators_[a]->AddRows(Pick(slots, batch), batch);
  }
}

void MetricStates::FlushFeeds() {
  for (auto& [slot, feed] : feeds_) feed.Flush();
}

void MetricStates::Compact() {
  FlushFeeds();
  for (const auto& accumulator : accumulators_) accumulator->Compact();
}

void MetricStates::InheritFaults(const MetricStates& other) {
  for (size_t t = 0; t < tests_.size(); ++t) {
    if (!tests_[t].fault) tests_[t].fault = other.tests_[t].fault;
  }
}

void MetricStates::Merge(MetricStates& later) {
  FlushFeeds();
  later.FlushFeeds();
  InheritFaults(later);
  rows_ += later.rows_;
  for (size_t t = 0; t < tests_.size(); ++t) {
    TestState& state = tests_[t];
    state.met += later.tests_[t].met;
    state.unread += later.tests_[t].unread;
    state.failed_rows += later.tests_[t].failed_rows;
    for (Sample& sample : later.tests_[t].samples) {
      if (state.samples.size() < most_samples_) state.samples.push_back(std::move(sample));
    }
  }
  for (size_t a = 0; a < accumulators_.size(); ++a) accumulators_[a]->Merge(*later.accumulators_[a]);
}

void MetricStates::Transfer(Archive& archive) {
  FlushFeeds();
  archive(rows_);
  for (TestState& state : tests_) {
    archive(state);
    Archive::Check(state.samples.size() <= most_samples_);
  }
  for (const auto& accumulator : accumulators_) accumulator->Transfer(archive);
}

MetricOutcome MetricStates::Finish(size_t metric) {
  FlushFeeds();
  const MetricSet::Metric& planned = set_->metrics_[metric];
  const TestState tested = planned.test ? tests_[*planned.test] : TestState();
  if (tested.fault) return {.fault = tested.fault};
  MetricOutcome outcome{.value = planned.finish(
                            {.rows = rows_,
                             .cells = rows_ * static_cast<int64_t>(planned.columns),
                             .met = tested.met,
                             .failed_rows = tested.failed_rows,
                             .accumulator = planned.aggregation ? accumulators_[*planned.aggregation].get() : nullptr}),
                        .failed_rows = tested.failed_rows,
                        .unread = tested.unread,
                        .samples = tested.samples};
  if (const std::optional<LateFailures>& late = outcome.value.late_failures) {
    outcome.failed_rows = late->count;
    for (const Address address : late->first) outcome.samples.push_back({address});
  }
  return outcome;
}

}  // namespace assay
