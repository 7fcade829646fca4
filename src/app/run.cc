#include "app/run.h"

#include <algorithm>
#include <exception>

#include "base/parallel.h"
#include "check/verdicts.h"
#include "source/open.h"

namespace assay {
namespace {

/// A mistake in the job is reported before, and in place of, a source that cannot be opened.
std::vector<ScanPlan> PlanStage(const Job& job, const Stage& stage, const Resources& resources,
                                Diagnostics& diagnostics) {
  std::vector<ScanPlan> plans;
  std::exception_ptr unreadable;
  for (const Dataset& dataset : stage.datasets) {
    try {
      std::shared_ptr<const Source> source = OpenFiles(dataset.input, {resources.threads, job.case_sensitive});
      plans.push_back(BindColumns(stage, dataset, std::move(source), job.case_sensitive, diagnostics));
    } catch (const RunFailure&) {
      if (!unreadable) unreadable = std::current_exception();
    }
  }
  diagnostics.ThrowIfAny();
  if (unreadable) std::rethrow_exception(unreadable);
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
  for (const Stage& stage : job.stages) {
    for (const ScanPlan& plan : PlanStage(job, stage, resources, diagnostics)) {
      ScanResult scanned = Scan(plan, {&resources, job.samples}, options.progress);
      results.sources.push_back(std::move(scanned.source));
      std::ranges::move(scanned.metrics, std::back_inserter(results.metrics));
    }
    Judge(stage, results);
  }
  return results;
}

}  // namespace assay
