#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "query/duck.h"
#include "sparksql/kernel.h"

namespace assay::query {

/// DuckDB could not prepare or finish a statement.
class SqlFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A DuckDB in memory that can read nothing but SqlTables, and whose settings cannot be changed. It starts on first
/// use. Thread-safe.
class Database {
 public:
  /// With one thread, a statement runs on the thread that asks for its rows, and keeps their order.
  Database(int threads, int64_t memory_limit, bool spills)
      : threads_(threads), memory_limit_(memory_limit), spills_(spills) {}
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  int threads() const { return threads_; }
  void Add(std::span<const sparksql::Kernel> kernels);
  /// Throws RunFailure.
  Connection Connect();

 private:
  void Start();
  void Prepare();
  Connection NewConnection() const;

  int threads_;
  int64_t memory_limit_;
  bool spills_;
  std::mutex mutex_;
  std::vector<sparksql::Kernel> unregistered_;
  bool prepared_ = false;
  std::string spill_folder_;
  Handle<duckdb_database, &DuckApi::close> database_;
};

/// A prepared SELECT on a connection of its own, for one thread at a time. Everything here throws SqlFailure.
class Statement {
 public:
  Statement(Database& database, const std::string& sql);
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;
  ~Statement() { Duck().destroy_result(&result_); }

  /// Streaming computes rows as they are fetched; otherwise all are computed now.
  void Execute(bool streaming);
  /// Null at the end.
  Chunk Fetch();
  /// Makes a running Execute() fail soon. Any thread may call it.
  void Interrupt() { Duck().interrupt(connection_.get()); }

 private:
  Connection connection_;
  Handle<duckdb_prepared_statement, &DuckApi::destroy_prepare> prepared_;
  duckdb_result result_{};
};

}  // namespace assay::query
