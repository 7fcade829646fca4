#pragma once

#include <span>

#include "base/buffer.h"
#include "column/column.h"
#include "keys/hash.h"

namespace assay {

/// The fingerprint of a key that is one 64-bit word. No two words share one.
constexpr Fingerprint FingerprintOfWord(uint64_t word) { return {.low = 1, .high = MixBits(word)}; }

/// Gives each row's key a fingerprint. Keys are equal by typed value: null equals null, NaN equals NaN, and -0.0
/// equals 0.0.
class KeyPrinter {
 public:
  /// One for each row, valid until the next call. Rows whose cells are all null get an arbitrary one.
  std::span<const Fingerprint> ByRow(Columns key);
  /// One for each of a single column's values.
  std::span<const Fingerprint> ByValue(const Values& values);

 private:
  Buffer<Fingerprint> by_value_;
  Buffer<Fingerprint> by_row_;
};

}  // namespace assay
