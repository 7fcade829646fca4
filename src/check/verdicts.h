#pragma once

#include "engine/results.h"
#include "job/job.h"

namespace assay {

/// Adds the stage's composed metrics and checks to `results`, which must hold its regular metrics.
void Judge(const Stage& stage, Results& results);

}  // namespace assay
