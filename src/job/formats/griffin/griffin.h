#pragma once

#include "job/formats/load.h"

namespace assay::griffin {

/// Reads a job with `data.sources`, and its env file.
Job Load(const config::Files& files, const JobRequest& request, Diagnostics& diagnostics);

}  // namespace assay::griffin
