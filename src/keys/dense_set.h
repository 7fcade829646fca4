#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "base/archive.h"
#include "io/memory_budget.h"

namespace assay {

/// A set of integers as one bit for each of their range: the fastest and smallest form for ids that count up.
class DenseSet {
 public:
  explicit DenseSet(MemoryBudget& budget) : memory_(budget) {}

  /// Makes room for `least` to `greatest`. Refuses if that would be mostly gaps for `keys` keys, or over budget.
  bool Cover(int64_t least, int64_t greatest, int64_t keys);

  /// Returns whether the key was there already. It must be covered.
  bool Insert(int64_t key) {
    uint64_t& word = words_[(key >> 6) - first_word_];
    const uint64_t bit = uint64_t{1} << (key & 63);
    return (std::exchange(word, word | bit) & bit) != 0;
  }

  /// Calls `visit` with each key, in order, and leaves the set empty.
  template <typename Visit>
  void Drain(Visit visit) {
    for (int64_t w = 0; w < std::ssize(words_); ++w) {
      for (uint64_t word = words_[w]; word != 0; word &= word - 1)
        visit(((first_word_ + w) * 64) + std::countr_zero(word));
    }
    words_ = std::vector<uint64_t>();
    memory_.Release();
  }

  void Transfer(Archive& archive) {
    archive(first_word_, words_);
    Archive::Check(first_word_ >= INT64_MIN >> 6 && first_word_ <= (INT64_MAX >> 6) + 1 - std::ssize(words_));
  }

 private:
  int64_t first_word_ = 0;
  std::vector<uint64_t> words_;
  Reservation memory_;
};

}  // namespace assay
