#pragma once

#include <cstdint>
#include <span>

#include "column/bitmap.h"

namespace assay {

/// Decodes the definition levels of a flat column, in Parquet's mix of runs and packed bits, straight into a bitmap of
/// the rows that are not null. libparquet would widen each bit to 16. Throws parquet::ParquetException.
Bitmap DecodeValidity(std::span<const uint8_t> encoded, size_t rows);

}  // namespace assay
