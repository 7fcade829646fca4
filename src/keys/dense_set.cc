#include "keys/dense_set.h"

#include <algorithm>

#include "column/kernels.h"

namespace assay {

int64_t DenseSet::CountBits(const std::vector<uint64_t>& words) {
  int64_t count = 0;
  for (const uint64_t word : words) count += std::popcount(word);
  return count;
}

Bitmap DenseSet::Contains(std::span<const int64_t> keys) const {
  return kernels::LookUpKeys(words_, first_word_ * 64, keys);
}

bool DenseSet::Cover(int64_t least, int64_t greatest, int64_t keys) {
  // Generous, since the first split of shuffled ids already spans their whole range.
  constexpr int64_t kMostWordsPerKey = 4;
  constexpr int64_t kWordsAlwaysAllowed = 4096;
  const int64_t size = std::ssize(words_);
  if (size == 0) first_word_ = least >> 6;
  int64_t first = std::min(first_word_, least >> 6);
  int64_t end = std::max(first_word_ + size, (greatest >> 6) + 1);
  if (end - first == size) return true;
  if (end - first > (keys * kMostWordsPerKey) + kWordsAlwaysAllowed) return false;

  // Room to spare on the growing side keeps copying rare.
  if (first < first_word_) first = std::max(first - (size / 2), INT64_MIN >> 6);
  if (end > first_word_ + size) end = std::min(end + (size / 2), (INT64_MAX >> 6) + 1);
  if (!memory_.TryGrow((end - first - size) * 16)) return false;
  const auto grow = [&](std::vector<uint64_t>& words) {
    std::vector<uint64_t> grown(end - first);
    std::ranges::copy(words, grown.begin() + (first_word_ - first));
    words = std::move(grown);
  };
  grow(words_);
  if (!repeated_.empty()) grow(repeated_);
  first_word_ = first;
  return true;
}

}  // namespace assay
