#pragma once

#include <cstdint>
#include <functional>

#include "source/source.h"

namespace assay {

/// A batch in the form that its writer wants.
struct Parcel {
  size_t bytes = 0;
  std::function<void()> write;
};
/// Used by one thread, for one split.
using Packer = std::function<Parcel(const Batch&)>;

/// Small splits keep the parcels that wait for their turn few.
inline constexpr size_t kSplitsForExport = size_t{1} << 20;

/// Packs all columns of a source's rows on several threads, and writes the parcels one at a time in the source's order,
/// in bounded memory. It stops soon after `most_rows`.
void ExportRows(const Source& source, int threads, const std::function<Packer()>& new_packer,
                int64_t most_rows = INT64_MAX);

}  // namespace assay
