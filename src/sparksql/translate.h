#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sparksql/kernel.h"
#include "sparksql/options.h"
#include "sparksql/syntax/tree.h"

namespace assay::sparksql {

/// Something that a query may read.
struct Table {
  std::string name;
  Schema schema;
  /// Empty, or for each column the table that it came from, by which `parent.column` still finds it after a join.
  std::vector<std::string> origins;
  /// DuckDB's SQL for it. Its first column is a row's address, and the schema's follow.
  std::string sql;
};

/// A value that depends on one row only.
struct RowExpression {
  Type type;
  /// Positions among the step's input columns.
  std::vector<size_t> inputs;
  /// Empty if the value is its one input, unchanged.
  std::string sql;
};

/// A SELECT that keeps or drops each row, and computes its columns from that row.
struct RowStep {
  /// What the expressions call the input columns.
  std::vector<std::string> input_names;
  /// A row is kept if all are true.
  std::vector<RowExpression> filters;
  std::vector<RowExpression> outputs;
};

struct RowPlan {
  size_t table = 0;
  std::vector<RowStep> steps;
};

struct Translation {
  Schema schema;
  std::vector<std::string> origins;
  /// To be registered before any of the SQL is run. Their names are unique in the process.
  std::vector<Kernel> kernels;
  /// Another way to the same result, if the query is row-wise.
  std::optional<RowPlan> row_plan;
  /// The query takes the first rows that come, so its tables must be read by one thread.
  bool reads_in_order = false;
  /// For each table, how often the query names it.
  std::vector<int> table_uses;

  /// The order of the rows matters.
  bool sorted = false;

  /// DuckDB's SQL for these columns of the result. With none, it is one boolean of no meaning.
  std::string SelectList(std::span<const size_t> columns) const;
  std::string Sql(const std::string& select_list) const { return with + "SELECT " + select_list + " FROM " + from; }

  std::string with;
  std::vector<std::string> column_sql;
  std::string from;
};

/// Resolves names and types as Spark 3.5 does with ANSI mode off. Throws SqlMistake.
Translation Translate(const Query& query, std::span<const Table> tables, const Options& options);

}  // namespace assay::sparksql
