#pragma once

#include "job/formats/load.h"

namespace assay::checkita {

/// Reads job files with a `jobConfig`, and their application file.
Job Load(const config::Files& files, const JobRequest& request, Diagnostics& diagnostics);

}  // namespace assay::checkita
