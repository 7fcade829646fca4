#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "column/column.h"

namespace assay {

/// The first row of each key, and whether others follow: two bits for each row of a source.
class FirstRows {
 public:
  /// Makes room for the rows of its split up to this one. Not thread-safe.
  void Cover(Address address) {
    if (splits_.size() <= SplitOf(address)) splits_.resize(SplitOf(address) + 1);
    std::vector<uint64_t>& words = splits_[SplitOf(address)];
    words.resize(std::max<size_t>(words.size(), (RowOf(address) / 32) + 1));
  }

  /// Thread-safe.
  void Mark(Address address, bool repeated) {
    std::atomic_ref(splits_[SplitOf(address)][RowOf(address) / 32])
        .fetch_or(uint64_t{repeated ? kRepeated : kAlone} << Shift(address), std::memory_order_relaxed);
  }

  /// The rows that are the only ones with their key.
  Bitmap Alone(const Batch& batch) const { return Marked(batch, kAlone); }
  /// The rows that are the first of several with their key.
  Bitmap Repeated(const Batch& batch) const { return Marked(batch, kRepeated); }

 private:
  static constexpr uint8_t kAlone = 1;
  static constexpr uint8_t kRepeated = 2;

  static uint64_t Shift(Address address) { return RowOf(address) % 32 * 2; }

  Bitmap Marked(const Batch& batch, uint8_t mark) const {
    if (SplitOf(batch.first) >= splits_.size()) return Bitmap(batch.rows);
    const std::vector<uint64_t>& words = splits_[SplitOf(batch.first)];
    return Bitmap::Where(batch.rows, [&](size_t row) {
      const Address address = batch.AddressAt(row);
      return RowOf(address) / 32 < words.size() && ((words[RowOf(address) / 32] >> Shift(address)) & mark) != 0;
    });
  }

  std::vector<std::vector<uint64_t>> splits_;
};

}  // namespace assay
