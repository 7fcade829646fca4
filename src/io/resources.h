#pragma once

#include "io/memory_budget.h"
#include "io/spill_file.h"

namespace assay {

/// What one run may use of the machine. It must outlive everything that it is given to.
struct Resources {
  int threads;
  MemoryBudget memory;
  SpillFile spill;

  Resources(int thread_count, int64_t memory_limit) : threads(thread_count), memory(memory_limit) {}
};

}  // namespace assay
