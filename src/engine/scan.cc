#include "engine/scan.h"

#include <algorithm>
#include <mutex>

#include "engine/fetch.h"
#include "engine/ordered_work.h"
#include "keys/hash.h"
#include "metric/metric_states.h"

namespace assay {
namespace {

/// By address, so that the same rows are drawn for every column and in every run.
Bitmap Sampled(const Batch& batch, double chance) {
  return Bitmap::Where(batch.rows, [&](size_t row) {
    return static_cast<double>(MixBits(batch.AddressAt(row)) >> 11) < chance * 0x1p53;
  });
}

class Scanner {
 public:
  Scanner(const ScanPlan& plan, const AccumulatorContext& context, const Progress& progress)
      : plan_(&plan), context_(context), progress_(&progress), cursor_(plan.source->Splits(plan.splits)) {
    for (const MetricSet& group : plan.groups) {
      totals_.emplace_back(group, context);
      faults_.emplace_back(group, context);
    }
  }

  std::vector<MetricStates> Run() {
    const int threads = context_.resources->threads;
    const size_t groups = plan_->groups.size();
    OrderedWork{.next = [this] { return NextTask(); }, .window = 2 * (threads + groups)}.Run(threads);
    return std::move(totals_);
  }

 private:
  OrderedWork::Task NextTask() {
    const size_t group = tasks_ % plan_->groups.size();
    const size_t number = tasks_++ / plan_->groups.size();
    if (group == 0) split_ = cursor_->Next();
    if (!split_) return nullptr;
    return [this, split = split_, number, group](const std::function<bool()>& cancelled) -> OrderedWork::Merge {
      return [this, group, share = split->share, states = Measure(*split, number, group, cancelled)] {
        totals_[group].Merge(*states);
        done_ += share / static_cast<double>(plan_->groups.size());
        if (*progress_) (*progress_)(plan_->name, done_);
      };
    };
  }

  std::shared_ptr<MetricStates> Measure(const Split& split, size_t number, size_t group,
                                        const std::function<bool()>& cancelled) {
    const auto states = std::make_shared<MetricStates>(plan_->groups[group], context_);
    ShareFaults(*states, group);
    const std::unique_ptr<BatchReader> reader = split.Open(plan_->groups[group].columns());
    const MetricStates::Locate locate = [&](size_t row) { return reader->PlaceOf(row); };
    for (Batch* batch = reader->Next(); batch != nullptr && !cancelled(); batch = reader->Next()) {
      batch->first = AddressOf(number, batch->first);
      if (plan_->sample < 1) {
        states->Update(batch->Select(Sampled(*batch, plan_->sample)), locate);
      } else {
        states->Update(*batch, locate);
      }
    }
    states->Compact();
    ShareFaults(*states, group);
    return states;
  }

  /// A regex that ran away once is not tried again in every split.
  void ShareFaults(MetricStates& states, size_t group) {
    const std::scoped_lock lock(faults_mutex_);
    states.InheritFaults(faults_[group]);
    faults_[group].InheritFaults(states);
  }

  const ScanPlan* plan_;
  AccumulatorContext context_;
  const Progress* progress_;
  std::unique_ptr<SplitCursor> cursor_;
  std::shared_ptr<const Split> split_;
  size_t tasks_ = 0;
  std::vector<MetricStates> totals_;
  double done_ = 0;
  std::mutex faults_mutex_;
  std::vector<MetricStates> faults_;
};

/// The dataset's key and then the metric's columns, each once.
std::vector<size_t> ShownColumns(const ScanPlan& plan, const ScanPlan::Metric& metric) {
  std::vector<size_t> shown;
  for (const std::vector<size_t>* columns : {&plan.key, &metric.columns}) {
    for (const size_t column : *columns) {
      if (std::ranges::find(shown, column) == shown.end()) shown.push_back(column);
    }
  }
  return shown;
}

MetricResult Describe(const ScanPlan& plan, const ScanPlan::Metric& metric, const MetricOutcome& outcome) {
  const Schema& schema = plan.source->schema();
  const Measurement& measurement = *metric.measurement;
  MetricResult result{measurement, measurement.kind->name, measurement.dataset};
  for (size_t i = 0; i < metric.columns.size(); ++i) {
    result.columns.push_back(measurement.TakesAllColumns() ? schema[i].name : measurement.columns[i].value);
  }
  result.error = outcome.fault;
  result.value = outcome.value.number;
  result.top = outcome.value.top;
  result.failed_rows = outcome.failed_rows;
  result.unread = outcome.unread;
  const std::vector<size_t> shown = ShownColumns(plan, metric);
  for (const Sample& sample : outcome.samples) {
    FailedRow& row = result.samples.emplace_back(plan.source->Locate(sample.place.value_or(RowPlace())));
    for (const size_t column : shown)
      row.values.push_back({schema[column].name, schema[column].type.id, sample.Find(column)->text});
  }
  return result;
}

}  // namespace

ScanResult Scan(const ScanPlan& plan, const AccumulatorContext& context, const Progress& progress) {
  std::vector<MetricStates> totals = Scanner(plan, context, progress).Run();
  std::vector<MetricOutcome> outcomes;
  outcomes.reserve(plan.metrics.size());
  std::vector<WantedCells> wanted;
  for (const ScanPlan::Metric& metric : plan.metrics) {
    MetricOutcome& outcome = outcomes.emplace_back(totals[metric.group].Finish(metric.number));
    if (metric.measurement == nullptr) continue;
    for (Sample& sample : outcome.samples) wanted.push_back({&sample, ShownColumns(plan, metric)});
  }
  FetchCells(*plan.source, plan.splits, wanted, context.resources->threads);

  ScanResult result{totals[0].rows()};
  for (size_t i = 0; i < outcomes.size(); ++i) {
    if (plan.metrics[i].measurement != nullptr) result.metrics.push_back(Describe(plan, plan.metrics[i], outcomes[i]));
    result.values.push_back(std::move(outcomes[i].value));
  }
  return result;
}

}  // namespace assay
