#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "base/archive.h"
#include "column/bitmap.h"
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
    return (std::exchange(word, word | BitOf(key)) & BitOf(key)) != 0;
  }
  /// For a key that Insert() found there already.
  void MarkRepeated(int64_t key) {
    if (repeated_.empty()) repeated_.resize(words_.size());
    repeated_[(key >> 6) - first_word_] |= BitOf(key);
  }
  /// For any keys. The set must not be empty.
  Bitmap Contains(std::span<const int64_t> keys) const;

  int64_t Count() const { return CountBits(words_); }
  int64_t CountRepeated() const { return CountBits(repeated_); }

  /// Calls `visit` with each key in order, twice if it is repeated, and leaves the set empty.
  template <typename Visit>
  void Drain(Visit visit) {
    for (int64_t w = 0; w < std::ssize(words_); ++w) {
      for (uint64_t word = words_[w]; word != 0; word &= word - 1) {
        const int64_t key = ((first_word_ + w) * 64) + std::countr_zero(word);
        visit(key);
        if (!repeated_.empty() && (repeated_[w] & BitOf(key)) != 0) visit(key);
      }
    }
    words_ = std::vector<uint64_t>();
    repeated_ = std::vector<uint64_t>();
    memory_.Release();
  }

  void Transfer(Archive& archive) {
    archive(first_word_, words_, repeated_);
    Archive::Check(repeated_.empty() || repeated_.size() == words_.size());
    Archive::Check(first_word_ >= INT64_MIN >> 6 && first_word_ <= (INT64_MAX >> 6) + 1 - std::ssize(words_));
  }

 private:
  static uint64_t BitOf(int64_t key) { return uint64_t{1} << (key & 63); }
  static int64_t CountBits(const std::vector<uint64_t>& words);

  int64_t first_word_ = 0;
  std::vector<uint64_t> words_;
  std::vector<uint64_t> repeated_;  // empty until a key is
  Reservation memory_;
};

}  // namespace assay
