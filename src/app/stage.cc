#include "app/stage.h"

#include <algorithm>
#include <deque>
#include <map>

#include "check/verdicts.h"
#include "engine/measure_plan.h"

namespace assay {
namespace {

struct PlannedScan {
  const Dataset* dataset;
  ScanPlan plan;
  ScanResult result;
};

MeasurePlan::Cast CastBySql(const Measure& measure, OpenDatasets& datasets, Diagnostics& diagnostics) {
  return [&](const std::string& dataset,
             const std::vector<std::pair<Name, Type>>& casts) -> std::shared_ptr<const Source> {
    SqlBuilder sql(fmt::format("measure \"{}\"", measure.id.value), measure.id.position, diagnostics);
    sql.Words("SELECT *");
    for (const auto& [column, type] : casts)
      sql.Words(", CAST(").Identifier(column).Words(fmt::format("AS {})", type.ToString()));
    const std::optional<SqlInput> input = sql.Words("FROM").Table(dataset, dataset).Build();
    return input ? datasets.Open(*input) : nullptr;
  };
}

}  // namespace

void RunStage(const Job& job, const Stage& stage, OpenDatasets& datasets, const AccumulatorContext& context,
              const Progress& progress, Diagnostics& diagnostics, Results& results) {
  std::deque<PlannedScan> scans;
  std::map<std::string, PlannedScan*> scan_of;
  for (const Dataset& dataset : stage.datasets) {
    if (std::shared_ptr<const Source> source = datasets.Open(dataset)) {
      scan_of[dataset.id.value] = &scans.emplace_back(
          &dataset, BindColumns(stage, dataset, std::move(source), job.case_sensitive, diagnostics));
    }
  }
  std::vector<std::pair<MeasurePlan, const PlannedScan*>> measures;
  for (const Measure& measure : stage.measures) {
    const auto* rule = std::get_if<Measure::ByReference>(&measure.rule);
    const std::shared_ptr<const Source> reference = rule != nullptr ? datasets.Find(rule->dataset) : nullptr;
    PlannedScan* scan = scan_of[measure.dataset];
    // What could not be opened has been noted.
    if (scan == nullptr || (rule != nullptr && !reference)) continue;
    measures.emplace_back(
        MeasurePlan(measure, {&scan->plan, reference, CastBySql(measure, datasets, diagnostics), &diagnostics}), scan);
  }
  datasets.ThrowIfAnyFailed();

  for (auto& [measure, scan] : measures) measure.Prepare(context, progress);
  for (auto& [dataset, plan, result] : scans) {
    if (!dataset->listed && plan.metrics.empty()) continue;
    GroupMetrics(plan);
    result = Scan(plan, context, progress);
    if (dataset->listed) results.sources.push_back({plan.name, result.rows});
    std::ranges::move(result.metrics, std::back_inserter(results.metrics));
  }
  for (auto& [measure, scan] : measures) results.measures.push_back(measure.Finish(scan->result, context, progress));
  Judge(stage, results);
}

}  // namespace assay
