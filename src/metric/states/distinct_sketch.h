#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "keys/key_counter.h"
#include "metric/accumulator.h"

namespace assay {

/// Counts different values within a share of 4 × `error`, which is at least five standard errors of its HyperLogLog.
/// It is exact up to 2,048 values, and for an error too small for a sketch to be worth its memory.
class DistinctSketch {
 public:
  DistinctSketch(const AccumulatorContext& context, double error);

  /// Values count as different if their texts are.
  void AddTexts(const Values& values);
  /// The same, except that -0.0 is 0.0.
  void AddKeys(const Values& values);
  void AddIntegers(std::span<const int64_t> integers);
  void Compact();
  void Merge(DistinctSketch& later);
  void Transfer(Archive& archive);
  int64_t Count();

 private:
  template <typename HashAt>
  void AddHashes(size_t count, HashAt hash_at);
  void SortFew();
  void StartRegisters();

  std::optional<KeyCounter> exact_;
  int index_bits_ = 0;
  std::vector<uint64_t> few_;  // hashes, until there are registers
  std::vector<uint8_t> registers_;
};

}  // namespace assay
