#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "base/buffer.h"
#include "column/column.h"
#include "io/resources.h"

namespace assay {

struct KeyEntry {
  Fingerprint print;
  Address address;
};

/// Keys grouped by the top bits of their fingerprints, in memory if the budget allows and otherwise on disk.
/// Equal keys are in the same partition of every run, and a partition keeps the order in which they came.
class KeyRun {
 public:
  static constexpr size_t kPartitions = 256;
  /// A full run is one huge page, which the kernel hands out far faster than 512 small ones.
  static constexpr size_t kFullBytes = size_t{2} << 20;
  static constexpr size_t kMostEntries = kFullBytes / sizeof(KeyEntry);

  KeyRun(std::span<const KeyEntry> entries, Resources& resources);

  size_t SizeOf(size_t partition) const { return starts_[partition + 1] - starts_[partition]; }
  /// Reads into `room` if the run was spilled.
  std::span<const KeyEntry> Partition(size_t partition, Buffer<KeyEntry>& room) const;

 private:
  std::array<uint32_t, kPartitions + 1> starts_{};
  std::shared_ptr<KeyEntry> entries_;
  Reservation memory_;
  const SpillFile* spill_;
  int64_t spill_offset_ = 0;
};

}  // namespace assay
