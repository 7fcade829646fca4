#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "metric/recipe.h"

namespace assay {

/// The most frequent texts, by a mergeable Misra-Gries summary. Counts are exact up to `capacity` different texts,
/// and beyond that too low by at most 1 / `capacity` of all cells.
class FrequentTexts {
 public:
  explicit FrequentTexts(int64_t capacity);

  void Add(const Values& values, Weights weights);
  void Merge(const FrequentTexts& later);
  void Transfer(Archive& archive);

  /// Ties come in byte order.
  std::vector<TopEntry> Top(int64_t wanted) const;

 private:
  struct Counts {
    /// Cells seen since the text last came in. This is what is reported.
    int64_t seen;
    /// The same, less what pruning has taken off every text. It decides who stays.
    int64_t credit;
  };
  struct Entry {
    std::string_view text;
    Counts counts;
  };

  void Count(std::string_view text, Counts counts);
  void Prune();

  size_t capacity_;
  int64_t cells_ = 0;
  std::vector<Entry> entries_;  // in order of arrival, so that no result depends on the hash table's order
  absl::flat_hash_map<std::string_view, size_t> positions_;
  Arena arena_;
};

}  // namespace assay
