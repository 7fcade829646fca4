#include "engine/plan.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/sort_unique.h"
#include "base/suggest.h"
#include "base/text.h"

namespace assay {
namespace {

/// Not tied to the number of threads, so that results do not depend on it.
constexpr size_t kWantedTasks = 16;

std::string HintForColumn(const std::string& name, const Schema& schema) {
  if (schema.size() != 1 || schema[0].name.find_first_of(",;\t|") == std::string::npos)
    return Suggest(name, FieldNames(schema));
  return fmt::format("its one column is \"{}\"; is the delimiter right?", Abbreviate(schema[0].name, 60));
}

/// For each column, the lowest one that metrics connect it with.
std::vector<size_t> ConnectedColumns(const ScanPlan& plan) {
  std::vector<size_t> leader(plan.source->schema().size());
  if (!plan.source->IsColumnar()) return leader;
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](size_t column) {
    while (leader[column] != column) column = leader[column] = leader[leader[column]];
    return column;
  };
  for (const ScanPlan::Metric& metric : plan.metrics) {
    for (const size_t column : metric.columns) {
      const size_t a = find(column);
      const size_t b = find(metric.columns[0]);
      leader[std::max(a, b)] = std::min(a, b);
    }
  }
  for (size_t column = 0; column < leader.size(); ++column) leader[column] = find(column);
  return leader;
}

}  // namespace

std::vector<size_t> FindColumns(const std::vector<Name>& names, const ScanPlan& plan, std::string_view entry,
                                bool case_sensitive, Diagnostics& diagnostics) {
  const Schema& schema = plan.source->schema();
  std::vector<size_t> columns;
  for (const Name& name : names) {
    const std::vector<size_t> found = FindFields(schema, name.value, case_sensitive);
    if (found.size() == 1) {
      columns.push_back(found[0]);
    } else if (found.empty()) {
      diagnostics.Error(name.position,
                        fmt::format(R"({}: the source "{}" has no column "{}")", entry, plan.name, name.value),
                        HintForColumn(name.value, schema));
    } else {
      diagnostics.Error(name.position, fmt::format(R"({}: the source "{}" has {} columns called "{}")", entry,
                                                   plan.name, found.size(), name.value));
    }
  }
  return columns;
}

ScanPlan BindColumns(const Stage& stage, const Dataset& dataset, std::shared_ptr<const Source> source,
                     bool case_sensitive, Diagnostics& diagnostics) {
  ScanPlan plan{.name = dataset.listed_as.value_or(dataset.id.value), .source = std::move(source)};
  plan.key = FindColumns(dataset.key, plan, "keyFields", case_sensitive, diagnostics);
  for (const Measurement& measurement : stage.measurements) {
    if (measurement.dataset != dataset.id.value) continue;
    const std::string entry = fmt::format("metric \"{}\"", measurement.id.value);
    std::vector<size_t>& columns = plan.metrics.emplace_back(&measurement, measurement.recipe).columns;
    if (!measurement.TakesAllColumns()) {
      columns = FindColumns(measurement.columns, plan, entry, case_sensitive, diagnostics);
      continue;
    }
    columns.resize(plan.source->schema().size());
    std::iota(columns.begin(), columns.end(), 0);
    if (const MetricKind& kind = *measurement.kind; !kind.columns.Allows(columns.size())) {
      diagnostics.Error(measurement.columns[0].position,
                        fmt::format("{}: {} takes {}, but * stands for {}", entry, kind.name, kind.columns.ToString(),
                                    columns.size()));
    }
  }
  return plan;
}

void GroupMetrics(ScanPlan& plan) {
  const std::vector<size_t> leader = ConnectedColumns(plan);
  std::map<size_t, double> costs;
  for (const ScanPlan::Metric& metric : plan.metrics)
    plan.splits.columns.insert(plan.splits.columns.end(), metric.columns.begin(), metric.columns.end());
  SortUnique(plan.splits.columns);
  for (const size_t column : plan.splits.columns) costs[leader[column]] += plan.source->CostOf(column);

  std::vector<std::pair<size_t, double>> ranked(costs.begin(), costs.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& group) { return group.second; });
  std::map<size_t, size_t> group_of;
  for (const auto& group : ranked) group_of.emplace(group.first, group_of.size());

  plan.groups.resize(std::max<size_t>(1, ranked.size()));
  for (ScanPlan::Metric& metric : plan.metrics) {
    metric.group = metric.columns.empty() ? 0 : group_of[leader[metric.columns[0]]];
    metric.number = plan.groups[metric.group].Add(metric.recipe, metric.columns);
  }
  // A row-wise source passes the key anyway. From a columnar one it is cheaper to fetch the few rows afterwards.
  if (!plan.source->IsColumnar() && !ranked.empty()) {
    for (const size_t column : plan.key) plan.groups[0].ShowWithSamples(column);
    plan.splits.columns = plan.groups[0].columns();
  }
  plan.splits.columns.insert(plan.splits.columns.end(), plan.read_later.begin(), plan.read_later.end());
  SortUnique(plan.splits.columns);
  plan.splits.once =
      !plan.source->IsColumnar() && plan.read_later.empty() &&
      std::ranges::none_of(plan.metrics, [](const ScanPlan::Metric& metric) { return metric.recipe.fails_late; });
  plan.splits.wanted = std::max(plan.splits.wanted, (kWantedTasks + plan.groups.size() - 1) / plan.groups.size());
}

}  // namespace assay
