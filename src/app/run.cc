#include "app/run.h"

#include <random>

#include "app/stage.h"
#include "base/parallel.h"
#include "output/measure_sinks.h"
#include "output/table_files.h"

namespace assay {
namespace {

void Attempt(std::string_view noun, std::string_view name, Results& results, const std::function<void()>& deliver) {
  try {
    deliver();
  } catch (const RunFailure& failure) {
    results.undelivered.push_back(fmt::format("{} \"{}\": {}", noun, name, failure.what()));
  }
}

}  // namespace

Results Run(const JobRequest& request, const RunOptions& options) {
  Diagnostics diagnostics;
  const Job job = LoadJob(request, diagnostics);
  if (const std::string warnings = diagnostics.TakeWarnings(); !warnings.empty()) options.warn(warnings);
  Resources resources(options.threads.value_or(AvailableCores()),
                      options.memory_limit.value_or(MemoryBudget::DefaultLimit()));
  Results results{job, job.reference_date, job.execution_date, options.fail_on.value_or(job.fail_on)};
  OpenDatasets datasets(job, resources, diagnostics);
  for (const Stage& stage : job.stages) {
    RunStage(job, stage, datasets, {&resources, job.samples}, options.progress, diagnostics, results);
    for (const Dataset& dataset : stage.datasets) {
      if (!dataset.save) continue;
      Attempt("saving", dataset.id.value, results,
              [&] { SaveTable(*datasets.Find(dataset.id.value), *dataset.save, resources.threads); });
    }
  }
  const std::string run_id = fmt::format("assay-{}-{:08x}", job.execution_date.instant / 1000, std::random_device()());
  for (const Sink& sink : job.sinks) {
    Attempt("sink", sink.name, results,
            [&] { Deliver(sink, {&results, run_id, job.sql_zone, resources.threads, options.console}); });
  }
  for (MeasureResult& measure : results.measures) measure.records.reset();
  return results;
}

}  // namespace assay
