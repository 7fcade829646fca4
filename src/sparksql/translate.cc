#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"
#include "sparksql/cast.h"
#include "sparksql/ordering.h"
#include "sparksql/query_translator.h"
#include "sparksql/scope.h"

namespace assay::sparksql {
namespace {

/// Casts each column to the type that it has in common in all rows.
void UnifyColumns(Emitter& emitter, std::vector<std::vector<Typed>>& rows, const Place& place, std::string_view what,
                  bool to_text) {
  for (const std::vector<Typed>& row : rows) {
    if (row.size() == rows[0].size()) continue;
    throw SqlMistake(place, fmt::format("{} have {} and {}", what, CountOf(std::ssize(rows[0]), "column"), row.size()));
  }
  for (size_t column = 0; column < rows[0].size(); ++column) {
    std::vector<Typed> values;
    values.reserve(rows.size());
    for (const std::vector<Typed>& row : rows) values.push_back(row[column]);
    values = Unify(emitter, values, place, fmt::format("in column {}, {}", column + 1, what), to_text);
    for (size_t row = 0; row < rows.size(); ++row) rows[row][column] = std::move(values[row]);
  }
}

/// Names the columns of `relation.sql`, which are these after `keys` that order them.
void NameColumns(Emitter& emitter, size_t keys, std::span<const Typed> row, Relation& relation) {
  std::vector<SortKey> all(keys + row.size());
  for (SortKey& key : all) key.sql = emitter.NewColumn();
  relation.columns.resize(row.size());
  for (size_t i = 0; i < row.size(); ++i) relation.columns[i].value = {all[keys + i].sql, row[i].type};
  relation.sql = fmt::format("({}) AS {}({})", relation.sql, emitter.NewColumn(), JoinKeys(all));
  relation.order = std::move(all);
}

}  // namespace

std::string Translation::SelectList(std::span<const size_t> columns) const {
  std::string list;
  for (const size_t column : columns) list += (list.empty() ? "" : ", ") + column_sql[column];
  return list.empty() ? "true" : list;
}

Translation Translate(const Query& query, std::span<const Table> tables, const Options& options) {
  return QueryTranslator(tables, options).Whole(query);
}

Translation QueryTranslator::Whole(const Query& query) {
  const Relation result = TranslateQuery(query, nullptr);
  Translation translation{.kernels = emitter_.TakeKernels(),
                          .row_plan = result.row_plan,
                          .reads_in_order = reads_in_order_,
                          .table_uses = table_uses_,
                          .sorted = result.sorted,
                          .with = with_,
                          .from = result.sql + (result.sorted ? " ORDER BY " + JoinKeys(result.order) : "")};
  for (const Attribute& column : result.columns) {
    if (Contains(column.value.type, IsInterval)) {
      Unsupported(query.place, fmt::format("an interval in a result, as in the column \"{}\"", column.name),
                  "CAST(... AS BIGINT) gives its length in its last unit");
    }
    translation.schema.push_back({column.name, AsColumnType(column.value.type)});
    translation.origins.push_back(column.origin);
    translation.column_sql.push_back(column.value.sql);
  }
  return translation;
}

Relation QueryTranslator::TranslateQuery(const Query& query, const Scope* outer) {
  ++queries_translated_;
  const size_t in_reach = common_tables_.size();
  for (const FromPtr& common_table : query.with) Define(*common_table);
  Relation result;
  if (query.kind == Query::Kind::kSelect) result = TranslateSelect(*this, query, outer);
  if (query.kind == Query::Kind::kValues) result = TranslateValues(query);
  if (query.kind == Query::Kind::kSetOperation) result = TranslateSetOperation(query, outer);
  common_tables_.resize(in_reach);
  Charge(result.sql.size(), query.place);
  return result;
}

void QueryTranslator::Define(const From& common_table) {
  Relation relation = TranslateFrom(common_table, nullptr);
  const std::string name = emitter_.NewColumn();
  with_ += fmt::format("{} {} AS (FROM {}) ", with_.empty() ? "WITH" : ",", name, relation.sql);
  relation.sql = name;
  // DuckDB may keep its rows, and hand them out in any order.
  relation.in_order = false;
  common_tables_.push_back({common_table.alias.value_or(Identifier()).text, std::move(relation)});
}

Relation QueryTranslator::TranslateValues(const Query& query) {
  const Relation nothing;
  Scope scope(*this, nothing, nullptr, "VALUES");
  std::vector<std::vector<Typed>> rows;
  for (const std::vector<ExprPtr>& written : query.rows) {
    std::vector<Typed>& row = rows.emplace_back();
    for (const ExprPtr& value : written) row.push_back(scope.Translate(*value));
  }
  UnifyColumns(emitter_, rows, query.place, "the rows of VALUES", false);
  Relation values{.sql = "VALUES "};
  for (size_t i = 0; i < rows.size(); ++i)
    values.sql += fmt::format("{}({}, {})", i > 0 ? ", " : "", i, JoinSql(rows[i]));
  NameColumns(emitter_, 1, rows[0], values);
  values.order.resize(1);
  for (size_t i = 0; i < values.columns.size(); ++i) values.columns[i].name = fmt::format("col{}", i + 1);
  return values;
}

Relation QueryTranslator::TranslateSetOperation(const Query& query, const Scope* outer) {
  const bool appends = query.operation == "UNION ALL";
  std::vector<Relation> operands;
  std::vector<std::vector<Typed>> rows;
  for (const QueryPtr& operand : query.operands) {
    std::vector<Typed>& row = rows.emplace_back();
    for (const Attribute& column : operands.emplace_back(TranslateQuery(*operand, outer)).columns) {
      const Typed value = InMicroseconds(emitter_, column.value);
      row.push_back(appends ? value : Normalized(emitter_, value, query.place));
    }
  }
  UnifyColumns(emitter_, rows, query.place, "the queries of " + query.operation, true);
  Relation result{.columns = operands[0].columns};
  for (size_t i = 0; i < operands.size(); ++i) {
    const std::string address = operands[i].in_order ? operands[i].order[0].sql : "0";
    result.sql += fmt::format("{} (SELECT {}{} FROM {}) ", i > 0 ? query.operation : "",
                              appends ? fmt::format("{}, {}, ", i, address) : "", JoinSql(rows[i]), operands[i].sql);
  }
  NameColumns(emitter_, appends ? 2 : 0, rows[0], result);
  return result;
}

bool QueryTranslator::SameName(const std::string& a, const std::string& b) const {
  if (emitter_.options().case_sensitive) return a == b;
  return EqualsIgnoreCase(a, b) || (!IsAscii(a) && ToLower(a) == ToLower(b));
}

void QueryTranslator::Charge(size_t bytes, const Place& place) {
  constexpr size_t kLargestPart = size_t{4} << 20;
  constexpr size_t kMostInAll = size_t{512} << 20;
  charged_ += bytes;
  if (bytes > kLargestPart || charged_ > kMostInAll) {
    throw SqlMistake(place, "the query is too large once it is written out", "split it into several sources");
  }
}

void QueryTranslator::Descend(int levels, const Place& place) {
  depth_ += levels;
  RequireShallow(depth_, place);
}

void RenameColumns(std::span<Attribute> columns, std::span<const Identifier> names) {
  if (names.empty()) return;
  if (names.size() != columns.size()) {
    throw SqlMistake(names[0].place, fmt::format("{} given for {}", CountOf(std::ssize(names), "name"),
                                                 CountOf(std::ssize(columns), "column")));
  }
  for (size_t i = 0; i < names.size(); ++i) columns[i].name = names[i].text;
}

}  // namespace assay::sparksql
