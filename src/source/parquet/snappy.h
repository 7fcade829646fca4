#pragma once

#include <cstdint>
#include <span>

#include "base/buffer.h"

namespace assay {

/// Decompresses one Snappy block into `room`. Throws parquet::ParquetException if it is damaged.
///
/// Snappy is most writers' default, and decompressing is most of a scan. conda-forge's build of the library makes
/// several function calls for each element, and takes over twice as long as this.
std::span<const uint8_t> DecompressSnappy(std::span<const uint8_t> compressed, Buffer<uint8_t>& room);

}  // namespace assay
