#pragma once

#include <string>

#include "metric/registry.h"

// All made from the metrics' own definitions.
namespace assay {

std::string ListMetrics();
std::string DescribeMetric(const MetricKind& kind);
/// The text of docs/metric-reference.md.
std::string MetricReferencePage();

}  // namespace assay
