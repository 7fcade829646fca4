#pragma once

#include "job/output.h"
#include "source/source.h"

namespace assay {

/// Writes all of a source's rows. The old folder stays until the new one is complete. Throws RunFailure.
void SaveTable(const Source& source, const FileOutput& output, int threads);

}  // namespace assay
