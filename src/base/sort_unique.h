#pragma once

#include <algorithm>
#include <vector>

namespace assay {

template <typename T>
void SortUnique(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace assay
