#pragma once

#include <cstddef>
#include <functional>

namespace assay {

/// Runs tasks on several threads, and their second steps one at a time in the order of the tasks. That is what makes
/// results independent of the number of threads.
struct OrderedWork {
  using Merge = std::function<void()>;
  /// It should give up soon once `cancelled()` is true.
  using Task = std::function<Merge(const std::function<bool()>& cancelled)>;

  /// Called by one thread at a time. Gives an empty task at the end.
  std::function<Task()> next;
  /// The most tasks that may be running or waiting for their merge, which bounds memory.
  size_t window = 1;

  /// If tasks throw, the exception of the earliest is rethrown.
  void Run(int threads) const;
};

}  // namespace assay
