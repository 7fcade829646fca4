#pragma once

#include <memory>

#include "query/tables.h"
#include "source/source.h"

namespace assay::query {

/// A source as a table. DuckDB's threads take its splits in turn, and read only the columns that the query needs.
class SourceTable final : public SqlTable {
 public:
  explicit SourceTable(std::shared_ptr<const Source> source) : source_(std::move(source)) {}

  /// `once` promises that the query makes one pass at most.
  void SetReading(int threads, bool once) {
    threads_ = threads;
    once_ = once;
  }

  const Source& source() const { return *source_; }
  const Schema& schema() const override { return source_->schema(); }
  double EstimatedRows() const override;
  int MostThreads() const override { return threads_; }
  Pass StartPass(std::vector<size_t> columns) const override;

 private:
  std::shared_ptr<const Source> source_;
  int threads_ = 1;
  bool once_ = false;
};

}  // namespace assay::query
