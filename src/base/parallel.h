#pragma once

#include <cstddef>
#include <functional>

namespace assay {

/// The cores that this process may use, a container's quota included.
int AvailableCores();

/// Runs `work` once on each of `threads` threads, the caller's among them, and rethrows an exception if any threw.
void RunOnThreads(int threads, const std::function<void()>& work);

/// Calls `step` for 0 to `count` - 1. If steps throw, the exception of the lowest one is rethrown.
void ParallelFor(int threads, size_t count, const std::function<void(size_t)>& step);

}  // namespace assay
