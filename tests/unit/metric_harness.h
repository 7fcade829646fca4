#pragma once

#include "metric/metric_states.h"
#include "support.h"

namespace assay::test {

struct TypedTexts {
  Type type;
  Texts texts;
};

/// Runs a metric over the columns. `settings` is HOCON with its parameters and `reversed`.
///
/// Seed 0 gives it one flat batch. Any other cuts the rows into splits and batches at random, encodes some with
/// dictionaries, hides some among rows that are then left out, serialises some states, and merges in any order.
MetricOutcome Measure(const std::string& kind, const std::string& settings, const std::vector<TypedTexts>& columns,
                      uint64_t seed);

}  // namespace assay::test
