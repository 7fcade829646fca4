#include "output/metric_help.h"

#include "output/table.h"

namespace assay {
namespace {

std::string Usage(const MetricKind& kind) {
  std::string usage = fmt::format("Takes {}.", kind.columns.ToString());
  if (!kind.reversed) return usage;
  return fmt::format("{} A row fails if {}; `reversed: {}` turns that round.", usage,
                     *kind.reversed ? "it meets the condition" : "it does not meet the condition", !*kind.reversed);
}

std::string Default(const Param& param) { return param.fallback ? "default `" + *param.fallback + "`" : "required"; }

}  // namespace

std::string ListMetrics() {
  std::vector<std::vector<std::string>> rows;
  for (const MetricKind& kind : MetricRegistry::Get().kinds()) {
    rows.push_back({kind.name, kind.doc.substr(0, std::min(kind.doc.find(". "), kind.doc.size() - 1))});
  }
  return AlignedRows(rows, "") + "\nRun `assay metrics NAME` for one metric's parameters.\n";
}

std::string DescribeMetric(const MetricKind& kind) {
  std::string text = fmt::format("{}\n  {}\n  {}\n", kind.name, kind.doc, Usage(kind));
  if (!kind.params.empty()) text += "\nparams\n";
  for (const Param& param : kind.params) {
    text += fmt::format("  {}: {}; {}\n    {}\n", param.name, param.DescribeType(), Default(param), param.doc);
  }
  return text;
}

std::string MetricReferencePage() {
  std::string page =
      "# Metric reference\n\n"
      "This page is the output of `assay metrics --format markdown`. [Metrics](metrics.md) says how cells are read as\n"
      "texts, numbers and times.\n";
  for (const MetricKind& kind : MetricRegistry::Get().kinds()) {
    page += fmt::format("\n## {}\n\n{}\n{}\n", kind.name, kind.doc, Usage(kind));
    if (!kind.params.empty()) page += "\n| parameter | value | meaning |\n|---|---|---|\n";
    for (const Param& param : kind.params) {
      page += fmt::format("| `{}` | {}; {} | {} |\n", param.name, param.DescribeType(), Default(param), param.doc);
    }
  }
  return page;
}

}  // namespace assay
