#pragma once

#include <memory>

#include "column/column.h"
#include "source/parquet/parquet_file.h"

namespace assay {

/// Reads one column of one row group. It throws parquet::ParquetException.
class ParquetColumnReader {
 public:
  virtual ~ParquetColumnReader() = default;

  /// How many rows can be read in one piece: at least 1. Rows must remain.
  virtual size_t Available() = 0;
  /// The column may borrow from the reader, until the next call.
  virtual void Read(size_t rows, Column& column) = 0;
  virtual void Skip(uint64_t rows) = 0;
};

/// Works on the pages themselves, and keeps dictionaries. `type` is the column's own, or a wider one.
std::unique_ptr<ParquetColumnReader> ReadPages(const ParquetFile& file, int row_group, size_t column, const Type& type);
/// For nested columns and rare types.
std::unique_ptr<ParquetColumnReader> ReadThroughArrow(const ParquetFile& file, int row_group, size_t column,
                                                      const Type& type);

}  // namespace assay
