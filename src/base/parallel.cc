#include "base/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <fstream>
#include <thread>
#include <vector>

namespace assay {
namespace {

void RethrowFirst(const std::vector<std::exception_ptr>& errors) {
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace

int AvailableCores() {
  cpu_set_t allowed;
  int64_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  int64_t quota = 0;
  int64_t period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
    cores = std::min(cores, (quota + period - 1) / period);
  }
  return static_cast<int>(std::max<int64_t>(1, cores));
}

void RunOnThreads(int threads, const std::function<void()>& work) {
  std::vector<std::exception_ptr> errors(std::max(threads, 1));
  const auto guarded = [&](int thread) {
    try {
      work();
    } catch (...) {
      errors[thread] = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    for (int thread = 1; thread < threads; ++thread) others.emplace_back(guarded, thread);
    guarded(0);
  }
  RethrowFirst(errors);
}

void ParallelFor(int threads, size_t count, const std::function<void(size_t)>& step) {
  std::vector<std::exception_ptr> errors(count);
  std::atomic<size_t> next = 0;
  RunOnThreads(static_cast<int>(std::min<size_t>(threads, count)), [&] {
    for (size_t i = next++; i < count; i = next++) {
      try {
        step(i);
      } catch (...) {
        errors[i] = std::current_exception();
        next = count;
      }
    }
  });
  RethrowFirst(errors);
}

}  // namespace assay
