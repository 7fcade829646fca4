#include "app/run.h"

#include <algorithm>

#include "app/datasets.h"
#include "base/parallel.h"
#include "check/verdicts.h"

namespace assay {
namespace {

std::vector<ScanPlan> PlanStage(const Job& job, const Stage& stage, OpenDatasets& datasets, Diagnostics& diagnostics) {
  std::vector<ScanPlan> plans;
  for (const Dataset& dataset : stage.datasets) {
    if (std::shared_ptr<const Source> source = datasets.Open(dataset)) {
      plans.push_back(BindColumns(stage, dataset, std::move(source), job.case_sensitive, diagnostics));
    }
  }
  datasets.ThrowIfAnyFailed();
  std::ranges::for_each(plans, GroupMetrics);
  return plans;
}

}  // namespace

Results Run(const JobRequest& request, const RunOptions& options) {
  Diagnostics diagnostics;
  const Job job = LoadJob(request, diagnostics);
  Resources resources(options.threads.value_or(AvailableCores()),
                      options.memory_limit.value_or(MemoryBudget::DefaultLimit()));
  Results results{job, job.reference_date, job.execution_date, options.fail_on.value_or(job.fail_on)};
  OpenDatasets datasets(job, resources, diagnostics);
  for (const Stage& stage : job.stages) {
    for (const ScanPlan& plan : PlanStage(job, stage, datasets, diagnostics)) {
      ScanResult scanned = Scan(plan, {&resources, job.samples}, options.progress);
      results.sources.push_back(std::move(scanned.source));
      std::ranges::move(scanned.metrics, std::back_inserter(results.metrics));
    }
    Judge(stage, results);
  }
  return results;
}

}  // namespace assay
