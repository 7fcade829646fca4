#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "io/http.h"
#include "job/input.h"

namespace assay {

/// A folder of `part-*` files, which is replaced as a whole.
struct FileOutput {
  std::string folder;
  /// Parquet or delimited.
  FileFormat format = FileFormat::kParquet;
  CsvDialect dialect;
  bool header = false;
  int64_t files = 1;
};

struct ConsoleSink {
  int64_t rows = 20;
  bool truncate = true;
};

struct FolderSink {
  std::string path;
  int64_t most_records = INT64_MAX;
  int64_t records_per_file = 1'000'000;
};

/// Where measures send their figures and records.
struct Sink {
  std::string name;
  std::variant<ConsoleSink, FolderSink, HttpEndpoint> target;
};

}  // namespace assay
