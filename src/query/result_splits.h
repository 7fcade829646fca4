#pragma once

#include <memory>
#include <vector>

#include "io/spill_file.h"
#include "query/vectors.h"
#include "source/source.h"

namespace assay::query {

/// Some consecutive rows of a query's result, in batches. A row's place is its number in the result.
class ResultSplit : public Split {
 public:
  /// `columns` are the positions in the schema that the result has.
  ResultSplit(const Schema& schema, std::vector<size_t> columns, int64_t rows_before)
      : schema_(&schema), columns_(std::move(columns)), rows_before_(rows_before) {}

  void Add(std::shared_ptr<const Chunks> batch);
  int64_t rows() const;
  /// The same rows, independent of DuckDB. They are written to `spill` unless that is null.
  std::shared_ptr<ResultSplit> Stored(SpillFile* spill) const;
  size_t bytes_in_memory() const;

  std::unique_ptr<BatchReader> Open(std::span<const size_t> columns) const override;

 private:
  class Reader;

  /// One column of a batch, as packed cells here or in the spill file.
  struct StoredColumn {
    std::string packed;
    int64_t offset = 0;
    size_t size = 0;
  };
  struct Part {
    size_t rows = 0;
    std::shared_ptr<const Chunks> chunks;
    std::vector<StoredColumn> stored;
  };

  Column ColumnAt(const Part& part, size_t column) const;

  const Schema* schema_;
  std::vector<size_t> columns_;
  int64_t rows_before_;
  std::vector<Part> parts_;
  const SpillFile* spill_ = nullptr;
};

}  // namespace assay::query
