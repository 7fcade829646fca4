#pragma once

#include <optional>
#include <string>
#include <vector>

#include "job/job.h"

namespace assay {

/// The parts of the command line that go into a job.
struct JobRequest {
  std::vector<std::string> files;
  std::optional<std::string> application_file;
  std::optional<std::string> reference_date;
  config::Pairs variables;
  bool use_store = true;
};

/// Reads a job in whichever format it has. Throws InvalidJob if the files cannot be parsed. Other mistakes go to
/// `diagnostics`, and the job then holds only its sound entries, so that their columns can still be checked.
Job LoadJob(const JobRequest& request, Diagnostics& diagnostics);

}  // namespace assay
