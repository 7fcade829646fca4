#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "keys/dense_set.h"
#include "keys/fingerprint_log.h"
#include "keys/first_repeats.h"
#include "keys/key_printer.h"

namespace assay {

/// The rows that have a key: those with a cell that is not null.
Bitmap KeyedRows(Columns key);

/// Counts different keys exactly, and finds the rows that repeat one, within the memory budget.
///
/// A key of one integer waits in a list until it is merged. Merges come in the source's order, so one bitmap then
/// tells which rows are repeats. Other keys, and integers that lie far apart, become fingerprints.
class KeyCounter {
 public:
  /// What is wanted besides the number of different keys. Each includes the one before, and costs more.
  enum Detail : uint8_t { kNothing, kRepeatedKeys, kFirstRows };

  /// `samples` is how many addresses of repeats to keep.
  KeyCounter(Resources& resources, size_t samples, Detail detail = kNothing)
      : dense_(resources.memory),
        sparse_(detail == kFirstRows),
        sightings_(detail == kNothing ? 1 : 2),
        log_(resources, sightings_),
        repeats_(samples),
        first_rows_(detail == kFirstRows ? std::make_shared<FirstRows>() : nullptr) {}

  void Add(Columns key, const Batch& batch);
  /// For keys whose rows do not matter.
  void AddIntegers(std::span<const int64_t> keys);
  void AddFingerprints(std::span<const Fingerprint> keys);

  void Compact();
  void Merge(KeyCounter& later);
  void Transfer(Archive& archive);

  /// Ends the counting: nothing may be added after it. The two below are complete from then on.
  const KeyCounts& Count();
  const std::vector<Address>& first_repeats() const { return repeats_.addresses(); }
  std::shared_ptr<const FirstRows> first_rows() const { return first_rows_; }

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
  uint8_t sightings_;  // of a key, after which its further rows tell nothing new
  FingerprintLog log_;
  FirstRepeats repeats_;
  std::vector<Address> last_rows_;  // of each split
  std::shared_ptr<FirstRows> first_rows_;
  std::optional<KeyCounts> counts_;

  KeyPrinter printer_;
  Buffer<KeyEntry> entries_;
  std::shared_ptr<const Values> dictionary_;
  std::vector<uint8_t> entry_seen_;
  size_t sightings_left_ = 0;
};

}  // namespace assay
