#pragma once

#include <parquet/encoding.h>
#include <parquet/schema.h>

#include <memory>

#include "column/values.h"

namespace assay {

/// Turns the values of a page, in any of Parquet's encodings and physical types, into a column's storage.
/// libparquet's decoders check every length. Throws parquet::ParquetException.
class PhysicalDecoder {
 public:
  static std::unique_ptr<PhysicalDecoder> For(const parquet::ColumnDescriptor& column);
  virtual ~PhysicalDecoder() = default;

  /// `bytes` hold `count` values, and are borrowed until the next page.
  virtual void StartPage(parquet::Encoding::type encoding, int count, std::span<const uint8_t> bytes) = 0;
  /// Texts borrow from the page or the decoder.
  virtual void Decode(size_t count, Values& out) = 0;
  /// For a page of dictionary codes. They are not yet checked against the dictionary.
  virtual void DecodeCodes(std::span<uint32_t> out) = 0;
};

inline bool IsDictionaryEncoding(parquet::Encoding::type encoding) {
  return encoding == parquet::Encoding::RLE_DICTIONARY || encoding == parquet::Encoding::PLAIN_DICTIONARY;
}

}  // namespace assay
