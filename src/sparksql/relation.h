#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sparksql/emitter.h"
#include "sparksql/translate.h"

namespace assay::sparksql {

/// A value with the names by which a query can refer to it.
struct Attribute {
  std::string name;
  Typed value;
  std::string qualifier;
  /// See Table::origins.
  std::string origin;
  /// One side's key in a join with USING, which only its qualified name finds.
  bool hidden = false;
};

struct SortKey {
  std::string sql;
  /// Empty, or DuckDB's words for it.
  std::string direction;
};

/// Rows that a FROM clause can read.
struct Relation {
  /// A table or a query in parentheses.
  std::string sql;
  std::vector<Attribute> columns;
  /// Further columns, which sort the rows as one thread would meet them. They break every tie that Spark leaves to
  /// chance, so that a result is the same in each run. DuckDB does not compute them unless they are used.
  std::vector<SortKey> order;
  /// The query asked for that order.
  bool sorted = false;
  /// Reading the tables with one thread gives that order.
  bool in_order = false;
  std::optional<RowPlan> row_plan;
};

std::string JoinKeys(std::span<const SortKey> keys);
/// Sorts by all the columns.
std::vector<SortKey> KeysOf(std::span<const Attribute> columns);
std::vector<Attribute> VisibleColumns(const Relation& relation);

/// Builds a SELECT list in which each value has a new name.
class Projection {
 public:
  explicit Projection(Emitter& emitter) : emitter_(&emitter) {}

  /// Returns the name.
  std::string Add(const std::string& sql);
  std::vector<Attribute> Add(std::vector<Attribute> columns);
  std::vector<SortKey> Add(std::vector<SortKey> keys);
  const std::string& sql() const { return sql_; }

 private:
  Emitter* emitter_;
  std::string sql_;
};

/// Expressions that a lower SELECT computes, and the columns that it puts them in.
class ComputedColumns {
 public:
  /// The same column for the same SQL.
  std::string ColumnFor(Emitter& emitter, const std::string& sql);
  bool empty() const { return columns_.empty(); }
  const std::map<std::string, std::string>& columns() const { return columns_; }
  /// Whether `sql` reads any of the columns.
  bool ReadBy(std::string_view sql) const;
  /// Puts the columns in the place of their expressions.
  std::string Substitute(std::string sql) const;

 private:
  std::map<std::string, std::string> columns_;  // by their SQL
};

void ReplaceAll(std::string& text, std::string_view from, std::string_view to);

}  // namespace assay::sparksql
