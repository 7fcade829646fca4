#pragma once

#include <memory>
#include <span>
#include <vector>

#include "column/column.h"
#include "query/duck.h"

// Values on their way into DuckDB's vectors and out again. sparksql::Carrier says how each type is held there.
namespace assay::query {

LogicalType LogicalTypeOf(const Type& type);

inline bool IsValid(const uint64_t* validity, size_t row) {
  return validity == nullptr || ((validity[row / 64] >> (row % 64)) & 1) != 0;
}

/// Writes a column to vectors, a chunk at a time. They borrow its texts.
class ColumnWriter {
 public:
  void Start(const Column& column);
  /// The next `rows`. All calls but the last take a multiple of 64.
  void Write(size_t rows, duckdb_vector vector);

 private:
  const Column* column_ = nullptr;
  size_t row_ = 0;
  size_t cell_ = 0;
  /// A dictionary of texts is put in DuckDB's form once it has served as many cells as it has entries.
  std::shared_ptr<const Values> dictionary_;
  size_t cells_seen_ = 0;
  Buffer<duckdb_string_t> texts_;
};

/// Consecutive chunks of a result.
struct Chunks {
  std::vector<Chunk> list;
  size_t rows = 0;

  void Add(Chunk chunk);
};

/// The column keeps the chunks alive if it borrows from them.
Column ReadColumn(const std::shared_ptr<const Chunks>& chunks, size_t position, const Type& type);
/// The rows in which the first column, a boolean, is true.
Bitmap ReadTrueRows(const Chunks& chunks);

/// Puts the values from `first` on in every `stride`th cell. They borrow from the vector.
void ReadCells(duckdb_vector vector, const Type& type, size_t first, size_t count, Cell* cells, size_t stride = 1);

/// Writes single values, and copies their bytes.
class CellWriter {
 public:
  CellWriter(duckdb_vector vector, const Type& type);
  void Write(size_t row, const Cell& cell);
  void WriteNull(size_t row);

 private:
  duckdb_vector vector_;
  void* data_;
  uint64_t* validity_ = nullptr;
  size_t width_ = 0;
};

}  // namespace assay::query
