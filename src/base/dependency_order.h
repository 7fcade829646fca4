#pragma once

#include <cstddef>
#include <vector>

namespace assay {

struct DependencyOrder {
  /// Every node after those that it needs, and otherwise in the order given.
  std::vector<size_t> order;
  /// Each lists the nodes of one cycle. With any, `order` means nothing.
  std::vector<std::vector<size_t>> cycles;
};

/// `needs[i]` lists the nodes that node i depends on.
DependencyOrder SortByDependency(const std::vector<std::vector<size_t>>& needs);

}  // namespace assay
