#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "query/database.h"
#include "query/vectors.h"
#include "sparksql/translate.h"

namespace assay::query {

/// Has DuckDB evaluate the expressions of one step over batches, on the caller's thread. Thread-safe: a statement
/// serves one caller at a time, and is kept for the next.
class Evaluator {
 public:
  /// `database` has one thread. `input_names` are what the expressions call the columns of `input`.
  Evaluator(std::shared_ptr<Database> database, Schema input, std::vector<std::string> input_names);
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  ~Evaluator();

  /// `columns` has an entry for each of the input's, which may be null if `select_list` does not read it.
  /// Throws SqlFailure.
  std::shared_ptr<const Chunks> Evaluate(const std::string& select_list, Columns columns, size_t rows);

 private:
  struct Prepared;

  std::shared_ptr<Database> database_;
  Schema input_;
  std::vector<std::string> input_names_;
  std::mutex mutex_;
  std::multimap<std::string, std::unique_ptr<Prepared>> idle_;
};

}  // namespace assay::query
