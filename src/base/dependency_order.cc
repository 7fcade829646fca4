#include "base/dependency_order.h"

#include <algorithm>
#include <cstdint>

namespace assay {

DependencyOrder SortByDependency(const std::vector<std::vector<size_t>>& needs) {
  enum class Visit : uint8_t { kNot, kOpen, kDone };
  DependencyOrder sorted;
  std::vector<Visit> visits(needs.size(), Visit::kNot);
  std::vector<size_t> followed(needs.size());
  for (size_t root = 0; root < needs.size(); ++root) {
    if (visits[root] != Visit::kNot) continue;
    std::vector<size_t> path = {root};
    while (!path.empty()) {
      const size_t node = path.back();
      visits[node] = Visit::kOpen;
      if (followed[node] == needs[node].size()) {
        visits[node] = Visit::kDone;
        sorted.order.push_back(node);
        path.pop_back();
      } else if (const size_t need = needs[node][followed[node]++]; visits[need] == Visit::kNot) {
        path.push_back(need);
      } else if (visits[need] == Visit::kOpen) {
        sorted.cycles.emplace_back(std::ranges::find(path, need), path.end());
      }
    }
  }
  return sorted;
}

}  // namespace assay
