#pragma once

#include <span>
#include <vector>

#include "base/archive.h"
#include "keys/key_run.h"
#include "keys/repeats.h"

namespace assay {

/// Fingerprints in the order of their rows, kept until the end and then searched for repeats a partition at a time.
/// Appending is sequential and a partition's table fits the cache, where one big hash table would miss on every row.
class FingerprintLog {
 public:
  explicit FingerprintLog(Resources& resources) : resources_(&resources) {}

  bool empty() const { return runs_.empty() && open_.empty(); }

  /// A repeat of a recent key goes straight to `repeats`, which keeps the log small where there are few keys.
  void Add(std::span<const KeyEntry> entries, Repeats& repeats);
  /// Partitions what has gathered, if it is enough to be worth a run.
  void Compact();
  void Merge(FingerprintLog& later);
  void FindRepeats(Repeats& repeats);
  void Transfer(Archive& archive);

 private:
  void Append(std::span<const KeyEntry> entries);
  void CloseRun();

  Resources* resources_;
  std::vector<KeyRun> runs_;
  Buffer<KeyEntry> open_;
  std::vector<Fingerprint> recent_;  // given up if few probes hit
  size_t probes_ = 0;
  size_t hits_ = 0;
};

}  // namespace assay
