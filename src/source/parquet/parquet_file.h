#pragma once

#include <parquet/exception.h>

#include <memory>
#include <optional>
#include <vector>

#include "base/error.h"
#include "column/type.h"
#include "io/input_file.h"

namespace parquet {
class FileMetaData;
class ReaderProperties;
}  // namespace parquet

namespace assay {

/// An open Parquet file and its footer. Many threads may read it.
struct ParquetFile {
  /// How a top-level column is stored.
  struct Layout {
    std::vector<int> leaves;
    /// Our own page reader can read it. The others go through Arrow's reader.
    bool paged = false;
    /// The writer knew no type for it, since it holds only nulls.
    bool untyped = false;
  };

  /// Throws RunFailure.
  explicit ParquetFile(const InputFile& file);

  static const parquet::ReaderProperties& Properties();

  /// Runs `read`, and turns libparquet's exceptions into RunFailure with the file's name.
  template <typename Read>
  auto Guarded(Read read) const {
    try {
      return read();
    } catch (const parquet::ParquetException& error) {
      throw RunFailure("{}: not a sound Parquet file: {}", path, error.what());
    } catch (const std::length_error&) {
      throw RunFailure("{}: not a sound Parquet file: it states an impossible size", path);
    }
  }

  std::string path;
  int64_t size;
  std::shared_ptr<arrow::io::RandomAccessFile> bytes;
  std::shared_ptr<parquet::FileMetaData> footer;
  Schema schema;
  std::vector<Layout> layouts;
  /// The first row of each row group, and then the number of rows.
  std::vector<int64_t> first_rows;
};

}  // namespace assay
