#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace assay {

/// A bit for each row or value. Bits past size() are zero.
class Bitmap {
 public:
  static constexpr size_t kWordBits = 64;

  Bitmap() = default;
  explicit Bitmap(size_t size, bool value = false)
      : words_((size + kWordBits - 1) / kWordBits, value ? ~uint64_t{0} : 0), size_(size) {
    ClearTail();
  }

  /// Bit i is `test(i)`, which is called in order.
  template <typename Test>
  static Bitmap Where(size_t size, Test test) {
    Bitmap bits(size);
    for (size_t start = 0; start < size; start += kWordBits) {
      uint64_t word = 0;
      const size_t count = std::min(kWordBits, size - start);
      for (size_t i = 0; i < count; ++i) word |= static_cast<uint64_t>(test(start + i)) << i;
      bits.words_[start / kWordBits] = word;
    }
    return bits;
  }

  size_t size() const { return size_; }
  std::span<const uint64_t> words() const { return words_; }
  /// Whoever writes here keeps the bits past size() zero.
  std::span<uint64_t> words() { return words_; }

  bool operator[](size_t i) const { return ((words_[i / kWordBits] >> (i % kWordBits)) & 1) != 0; }
  void Set(size_t i) { words_[i / kWordBits] |= uint64_t{1} << (i % kWordBits); }
  void Clear(size_t i) { words_[i / kWordBits] &= ~(uint64_t{1} << (i % kWordBits)); }

  size_t Count() const { return CountBefore(size_); }
  size_t CountBefore(size_t end) const {
    size_t count = 0;
    for (size_t w = 0; w < end / kWordBits; ++w) count += std::popcount(words_[w]);
    if (end % kWordBits != 0) count += std::popcount(words_[end / kWordBits] << (kWordBits - (end % kWordBits)));
    return count;
  }
  bool All() const { return Count() == size_; }
  bool None() const {
    return std::ranges::all_of(words_, [](uint64_t word) { return word == 0; });
  }

  /// Calls `visit` with the position of each set bit, in order, for the first `most` of them.
  template <typename Visit>
  void ForEach(Visit visit, size_t most = SIZE_MAX) const {
    for (size_t w = 0; w < words_.size(); ++w) {
      for (uint64_t word = words_[w]; word != 0; word &= word - 1) {
        if (most-- == 0) return;
        visit((w * kWordBits) + std::countr_zero(word));
      }
    }
  }

  Bitmap& operator&=(const Bitmap& other) {
    for (size_t w = 0; w < words_.size(); ++w) words_[w] &= other.words_[w];
    return *this;
  }
  Bitmap& operator|=(const Bitmap& other) {
    for (size_t w = 0; w < words_.size(); ++w) words_[w] |= other.words_[w];
    return *this;
  }
  friend Bitmap operator&(Bitmap a, const Bitmap& b) { return std::move(a &= b); }
  friend Bitmap operator|(Bitmap a, const Bitmap& b) { return std::move(a |= b); }
  friend Bitmap operator~(Bitmap bits) {
    for (uint64_t& word : bits.words_) word = ~word;
    bits.ClearTail();
    return bits;
  }
  bool operator==(const Bitmap&) const = default;

 private:
  void ClearTail() {
    if (size_ % kWordBits != 0) words_.back() &= ~uint64_t{0} >> (kWordBits - (size_ % kWordBits));
  }

  std::vector<uint64_t> words_;
  size_t size_ = 0;
};

}  // namespace assay
