#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "column/column.h"
#include "query/duck.h"
#include "query/listing.h"

namespace assay::query {

/// Rows of a table, on loan until the same thread asks for more.
struct TableRows {
  /// Those that the pass was started with.
  std::vector<const Column*> columns;
  size_t count = 0;
  Address first = 0;
  /// As in Batch.
  std::span<const uint32_t> origins;
};

/// Something that SQL can read for as long as it lives, and by no other name than sql().
class SqlTable {
 public:
  /// Gives one thread its rows, and false at the end.
  using Feed = std::function<bool(TableRows&)>;
  /// Makes a Feed for each thread of one pass.
  using Pass = std::function<Feed()>;

  SqlTable() : listing_(this) {}
  SqlTable(const SqlTable&) = delete;
  SqlTable& operator=(const SqlTable&) = delete;
  virtual ~SqlTable() = default;

  /// Its first column is a row's address, and the schema's follow.
  std::string sql() const;

  virtual const Schema& schema() const = 0;
  virtual double EstimatedRows() const = 0;
  virtual int MostThreads() const = 0;
  virtual Pass StartPass(std::vector<size_t> columns) const = 0;

  /// Exceptions cannot pass through DuckDB, so the first waits here.
  void NoteFailure();
  void RethrowFailure() const;

 private:
  Listing<SqlTable> listing_;
  mutable std::mutex mutex_;
  std::exception_ptr failure_;
};

/// Registers the one table function through which all of them are read. Throws RunFailure.
void RegisterTableFunction(const Connection& connection);

}  // namespace assay::query
