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
  /// These get whole lines: of warnings, and of what console sinks print.
  std::function<void(std::string_view)> warn = [](std::string_view) {};
  std::function<void(std::string_view)> console = [](std::string_view) {};
};

/// Loads, validates and runs a job. Throws InvalidJob before any scan, or RunFailure. An output or sink that fails
/// does not stop the others, and is listed in the results.
Results Run(const JobRequest& request, const RunOptions& options);

}  // namespace assay
