#pragma once

#include <optional>

#include "engine/results.h"
#include "engine/scan.h"
#include "job/formats/load.h"

namespace assay {

struct RunOptions {
  /// The defaults suit the machine, or its container.
  std::optional<int> threads;
  std::optional<int64_t> memory_limit;
  /// Overrides the job's own.
  std::optional<FailOn> fail_on;
  Progress progress;
};

/// Loads, validates and runs a job. Throws InvalidJob before any scan, or RunFailure.
Results Run(const JobRequest& request, const RunOptions& options);

}  // namespace assay
