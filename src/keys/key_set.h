#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <span>
#include <vector>

#include "column/column.h"
#include "io/resources.h"
#include "keys/dense_set.h"

namespace assay {

/// The keys of a reference table, for looking up other rows' keys. A key with a null part equals nothing.
/// It must fit the memory budget, or RunFailure is thrown.
class KeySet {
 public:
  explicit KeySet(Resources& resources)
      : dense_(resources.memory), memory_(resources.memory), waiting_memory_(resources.memory) {}

  void Add(Columns key, const Batch& batch);
  void Merge(KeySet& later);
  void Transfer(Archive& archive);

  /// Ends the adding. From then on many threads may look keys up.
  void Seal();
  /// Marks the rows whose key is here. Its columns must have the storage and scale of those that were added.
  Bitmap Contains(Columns key) const;

 private:
  struct AlreadyHashed {
    size_t operator()(const Fingerprint& print) const { return print.high; }
  };

  void Reserve(int64_t bytes);
  void Insert(std::span<const Fingerprint> prints);
  Bitmap Find(std::span<const Fingerprint> prints) const;

  /// Keys of one integer wait here until it is known whether a bitmap will do.
  std::vector<int64_t> integers_;
  DenseSet dense_;
  bool is_dense_ = false;
  std::vector<Fingerprint> waiting_;
  absl::flat_hash_set<Fingerprint, AlreadyHashed> table_;
  size_t room_ = 0;  // the keys that table_ has been paid for
  Reservation memory_;
  Reservation waiting_memory_;
};

}  // namespace assay
