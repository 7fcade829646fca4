#include "source/parquet/levels.h"

#include <parquet/exception.h>

#include <cstring>

#include "base/buffer.h"
#include "source/parquet/varint.h"

namespace assay {
namespace {

[[noreturn]] void Damaged() { throw parquet::ParquetException("a page's definition levels are damaged"); }

/// Up to eight bytes.
uint64_t LoadWord(std::span<const uint8_t> bytes) {
  if (bytes.size() >= sizeof(uint64_t)) return LoadUnaligned<uint64_t>(bytes.data());
  uint64_t word = 0;
  std::memcpy(&word, bytes.data(), bytes.size());
  return word;
}

}  // namespace

Bitmap DecodeValidity(std::span<const uint8_t> encoded, size_t rows) {
  Bitmap valid(rows);
  const std::span<uint64_t> words = valid.words();
  for (size_t row = 0; row < rows;) {
    const uint64_t header = TakeVarint(encoded);
    const bool packed = (header & 1) != 0;
    const size_t end = row + std::min<uint64_t>((header >> 1) * (packed ? 8 : 1), rows - row);
    const size_t length = packed ? (end - row + 7) / 8 : 1;
    if (length > encoded.size() || (!packed && encoded[0] > 1)) Damaged();
    const uint64_t repeated = packed ? 0 : -uint64_t{encoded[0]};
    for (size_t offset = 0; row < end; offset += sizeof(uint64_t)) {
      const size_t count = std::min(Bitmap::kWordBits, end - row);
      const uint64_t bits =
          (packed ? LoadWord(encoded.subspan(offset)) : repeated) & (~uint64_t{0} >> (Bitmap::kWordBits - count));
      const size_t word = row / Bitmap::kWordBits;
      const size_t shift = row % Bitmap::kWordBits;
      words[word] |= bits << shift;
      if (word + 1 < words.size()) words[word + 1] = bits >> 1 >> (63 - shift);
      row += count;
    }
    encoded = encoded.subspan(length);
  }
  return valid;
}

}  // namespace assay
