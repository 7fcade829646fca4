#pragma once

#include <vector>

#include "source/source.h"

namespace assay {

struct WantedCells {
  Sample* sample;
  std::vector<size_t> columns;
};

/// Reads the cells and places that samples still lack, skipping all else. `request` is the one that the scan used.
/// Throws RunFailure.
void FetchCells(const Source& source, const SplitRequest& request, const std::vector<WantedCells>& wanted, int threads);

}  // namespace assay
