#pragma once

#include <span>
#include <vector>

#include "base/archive.h"
#include "keys/first_repeats.h"
#include "keys/first_rows.h"
#include "keys/key_run.h"

namespace assay {

struct KeyCounts {
  /// Those that have a key.
  int64_t rows = 0;
  int64_t distinct = 0;
  /// Keys that more than one row has, if that was asked for.
  int64_t repeated = 0;
};

/// Fingerprints in the order of their rows, kept until the end and then searched for repeats a partition at a time.
/// Appending is sequential and a partition's table fits the cache, where one big hash table would miss on every row.
class FingerprintLog {
 public:
  FingerprintLog(Resources& resources, int sightings) : resources_(&resources), once_is_enough_(sightings == 1) {}

  bool empty() const { return runs_.empty() && open_.empty(); }

  /// A recent key is logged only for its first `sightings`, 1 or 2, which keeps the log small where there are few keys.
  void Add(std::span<const KeyEntry> entries, FirstRepeats& repeats);
  /// Partitions what has gathered, if it is enough to be worth a run.
  void Compact();
  void Merge(FingerprintLog& later);
  /// Adds the distinct and repeated keys to `counts`, and empties the log. `first_rows` may be null.
  void Count(KeyCounts& counts, FirstRepeats& repeats, FirstRows* first_rows);
  void Transfer(Archive& archive);

 private:
  void Append(std::span<const KeyEntry> entries);
  void CloseRun();

  Resources* resources_;
  bool once_is_enough_;
  std::vector<KeyRun> runs_;
  Buffer<KeyEntry> open_;
  std::vector<Fingerprint> recent_;  // given up if few probes hit
  std::vector<uint8_t> recent_twice_;
  size_t probes_ = 0;
  size_t hits_ = 0;
};

}  // namespace assay
