#pragma once

#include "app/datasets.h"
#include "engine/scan.h"

namespace assay {

/// Opens and checks a stage's datasets, scans them, and adds its metrics, measures and checks to `results`.
/// Throws InvalidJob before any scan, or RunFailure.
void RunStage(const Job& job, const Stage& stage, OpenDatasets& datasets, const AccumulatorContext& context,
              const Progress& progress, Diagnostics& diagnostics, Results& results);

}  // namespace assay
