#pragma once

#include <memory>

#include "job/input.h"
#include "source/source.h"

namespace assay {

struct OpenOptions {
  int threads = 1;
  bool case_sensitive = false;
};

/// Lists the files and finds their schema. Throws RunFailure.
std::unique_ptr<Source> OpenFiles(const FileInput& input, const OpenOptions& options);

}  // namespace assay
