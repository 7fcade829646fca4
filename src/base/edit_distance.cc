#include "base/edit_distance.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/unicode.h"

namespace assay {

size_t EditDistance::Between(std::string_view a, std::string_view b, size_t limit) {
  if (IsAscii(a) && IsAscii(b)) return Measure(a, b, limit);
  return Measure<char32_t>(ToCodePoints(a), ToCodePoints(b), limit);
}

template <typename Char>
size_t EditDistance::Measure(std::basic_string_view<Char> a, std::basic_string_view<Char> b, size_t limit) {
  constexpr size_t kWordBits = 64;
  if (a.size() > b.size()) std::swap(a, b);
  if (b.size() - a.size() >= limit) return limit;
  const auto prefix = static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a.remove_prefix(prefix);
  b.remove_prefix(prefix);
  while (!a.empty() && a.back() == b.back()) {
    a.remove_suffix(1);
    b.remove_suffix(1);
  }
  if (a.empty()) return b.size();
  if constexpr (sizeof(Char) == 1) {
    if (a.size() <= kWordBits) return std::min(BitParallel(a, b), limit);
  }
  return Banded(a, b, std::min(limit, b.size()));
}

// Myers' algorithm: a column of the table is held as two words, of where it rises and where it falls.
size_t EditDistance::BitParallel(std::string_view shorter, std::string_view longer) {
  uint64_t rows = 0;
  for (const char c : shorter) {
    places_[static_cast<unsigned char>(c)] |= rows + 1;
    rows = (rows << 1) | 1;
  }
  uint64_t rises = ~uint64_t{0};
  uint64_t falls = 0;
  for (const char c : longer) {
    const uint64_t equal = places_[static_cast<unsigned char>(c)] | falls;
    const uint64_t level = (((equal & rises) + rises) ^ rises) | equal;
    const uint64_t rises_across = ((falls | ~(level | rises)) << 1) | 1;
    const uint64_t falls_across = (rises & level) << 1;
    rises = falls_across | ~(level | rises_across);
    falls = rises_across & level;
  }
  for (const char c : shorter) places_[static_cast<unsigned char>(c)] = 0;
  return longer.size() + std::popcount(rises & rows) - std::popcount(falls & rows);
}

// Only cells within `limit` of the diagonal can lie on a path that costs less than `limit`.
template <typename Char>
size_t EditDistance::Banded(std::basic_string_view<Char> shorter, std::basic_string_view<Char> longer, size_t limit) {
  row_.resize(longer.size() + 1);
  std::iota(row_.begin(), row_.end(), 0);
  for (size_t i = 1; i <= shorter.size(); ++i) {
    const size_t first = i > limit ? i - limit : 1;
    const size_t last = std::min(longer.size(), i + limit);
    size_t diagonal = row_[first - 1];
    size_t least = row_[first - 1] = first == 1 ? i : limit;
    for (size_t j = first; j <= last; ++j) {
      const size_t above = row_[j];
      row_[j] = std::min({diagonal + (shorter[i - 1] != longer[j - 1]), above + 1, row_[j - 1] + 1});
      diagonal = above;
      least = std::min(least, row_[j]);
    }
    if (least >= limit) return limit;
  }
  return std::min(row_.back(), limit);
}

}  // namespace assay
