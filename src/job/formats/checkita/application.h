#pragma once

#include "job/formats/run_dates.h"

namespace assay::checkita {

/// What the application file and the command line settle for a job.
struct Application {
  RunDates dates;
  bool case_sensitive = false;
  bool allow_sql = true;
  /// Checkita's default engine matches a regex against the whole text.
  bool whole_regex = false;
  FailOn fail_on = FailOn::kAll;
  int64_t error_dump_size = 10'000;
  int64_t files_per_output = 1;
};

Application ReadApplication(const JobRequest& request, Diagnostics& diagnostics);

}  // namespace assay::checkita
