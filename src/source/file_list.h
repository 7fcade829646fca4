#pragma once

#include <memory>
#include <vector>

#include "column/values.h"
#include "io/input_file.h"
#include "job/input.h"

namespace assay {

struct FileList {
  /// In input order: paths as given, then by name. Never empty.
  std::vector<InputFile> files;
  /// The columns that `key=value` folders add, typed by their values.
  Schema partition_columns;
  /// For each file and such column, its one value, or none for null. As texts, so that they can be given any type.
  std::vector<std::vector<std::optional<std::string>>> partition_values;
  int64_t bytes = 0;
};

/// Throws RunFailure if a path matches nothing.
FileList ListFiles(const FileInput& input);

}  // namespace assay
