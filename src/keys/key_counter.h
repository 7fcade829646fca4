#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "keys/dense_set.h"
#include "keys/fingerprint_log.h"
#include "keys/key_printer.h"
#include "keys/repeats.h"

namespace assay {

/// Counts different keys exactly, and finds the rows that repeat one, within the memory budget.
///
/// A key of one integer waits in a list until it is merged. Merges come in the source's order, so one bitmap then
/// tells which rows are repeats. Other keys, and integers that lie far apart, become fingerprints.
class KeyCounter {
 public:
  /// `samples` is how many addresses of repeats to keep.
  KeyCounter(Resources& resources, size_t samples) : dense_(resources.memory), log_(resources), repeats_(samples) {}

  /// Rows whose cells are all null have no key.
  void Add(Columns key, const Batch& batch);
  /// For keys whose rows do not matter.
  void AddIntegers(std::span<const int64_t> keys);
  void AddFingerprints(std::span<const Fingerprint> keys);

  void Compact();
  void Merge(KeyCounter& later);
  void Transfer(Archive& archive);

  /// These end the counting: nothing may be added after them.
  int64_t Distinct() { return keys_ - FindRepeats().count(); }
  const Repeats& FindRepeats();

 private:
  struct WaitingKeys {
    std::vector<int64_t> keys;
    Address first = kNoAddress;
    std::vector<uint32_t> rows;  // each key's distance from `first`; empty if they follow one another

    Address AddressAt(size_t i) const { return first == kNoAddress ? first : first + (rows.empty() ? i : rows[i]); }
    void Transfer(Archive& archive) {
      archive(keys, first, rows);
      Archive::Check(rows.empty() || rows.size() == keys.size());
    }
  };

  void AddSingle(const Column& column, const Batch& batch);
  void AddIntegerRows(const Column& column, std::span<const int64_t> by_value, const Bitmap& rows, const Batch& batch);
  Bitmap FirstSightings(const Column& column, const Batch& batch);
  void Wait(WaitingKeys waiting);
  void Settle();
  void GiveUpOnBitmap();
  void LogIntegers(const WaitingKeys& waiting);
  void Log(std::span<const Fingerprint> by_row, const Bitmap& rows, const Batch& batch);

  int64_t keys_ = 0;
  // Integers are in the bitmap and then among those waiting, or once `sparse_` in the log.
  DenseSet dense_;
  std::vector<WaitingKeys> waiting_;
  int64_t waiting_count_ = 0;
  int64_t least_ = INT64_MAX;
  int64_t greatest_ = INT64_MIN;
  bool sparse_ = false;
  FingerprintLog log_;
  Repeats repeats_;

  KeyPrinter printer_;
  Buffer<KeyEntry> entries_;
  std::shared_ptr<const Values> dictionary_;
  std::vector<uint8_t> entry_seen_;
  size_t entries_unseen_ = 0;
};

}  // namespace assay
