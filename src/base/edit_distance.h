#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace assay {

/// Levenshtein distances in code points. It holds scratch space, so keep one for many pairs, on one thread.
class EditDistance {
 public:
  /// The distance, or `limit` if it is at least that. A low limit saves work.
  size_t Between(std::string_view a, std::string_view b, size_t limit = SIZE_MAX);

 private:
  template <typename Char>
  size_t Measure(std::basic_string_view<Char> a, std::basic_string_view<Char> b, size_t limit);
  size_t BitParallel(std::string_view shorter, std::string_view longer);
  template <typename Char>
  size_t Banded(std::basic_string_view<Char> shorter, std::basic_string_view<Char> longer, size_t limit);

  std::array<uint64_t, 256> places_{};  // for each byte, where the shorter text has it; zero between calls
  std::vector<size_t> row_;
};

}  // namespace assay
