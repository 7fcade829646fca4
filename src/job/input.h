#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/time.h"
#include "column/date_pattern.h"
#include "column/type.h"

namespace assay {

/// How a delimited file is cut into fields. A zero character is not in use.
struct CsvDialect {
  std::string delimiter = ",";
  char quote = '"';
  char escape = '\\';
  char comment = 0;
  char line_end = '\n';
  bool multi_line = false;
  bool trim_leading = false;
  bool trim_trailing = false;
};

/// What becomes of a row with the wrong number of fields, or a field that is not of its type.
enum class Malformed : uint8_t { kKeep, kDrop, kFail };

struct TextOptions {
  CsvDialect dialect;
  bool header = false;
  bool infer_types = false;
  Malformed malformed = Malformed::kKeep;
  /// Means null, as an empty field does.
  std::string null_text;
  /// Empty for UTF-8.
  std::string encoding;
  std::optional<DatePattern> date_format;
  std::optional<DatePattern> timestamp_format;
  TimeZone zone;
};

enum class FileFormat : uint8_t { kParquet, kDelimited, kJson, kText };

struct FileInput {
  FileFormat format = FileFormat::kParquet;
  /// Files, folders or globs.
  std::vector<std::string> paths;
  /// Applies to delimited files by position, and to others by name.
  std::optional<Schema> schema;
  TextOptions text;
  /// Pass over paths that match nothing, unless all do.
  bool skip_missing = false;
  /// Take the columns of all files, not only of the first.
  bool merge_schemas = false;
  /// Read all subfolders, and take no columns from their names.
  bool recursive = false;
  /// Only files whose names match this glob, if given.
  std::string name_filter;
};

}  // namespace assay
