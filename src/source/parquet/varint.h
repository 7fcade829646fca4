#pragma once

#include <parquet/exception.h>

#include <cstdint>
#include <span>

namespace assay {

/// Takes a base-128 number of up to five bytes, as Snappy blocks and Parquet's runs start with.
inline uint64_t TakeVarint(std::span<const uint8_t>& bytes) {
  uint64_t value = 0;
  for (int shift = 0; shift < 35 && !bytes.empty(); shift += 7) {
    const uint8_t byte = bytes.front();
    bytes = bytes.subspan(1);
    value |= uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  throw parquet::ParquetException("a length in a page is damaged");
}

}  // namespace assay
