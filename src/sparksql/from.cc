#include <algorithm>
#include <array>
#include <ranges>

#include "base/suggest.h"
#include "sparksql/functions/families.h"
#include "sparksql/ordering.h"
#include "sparksql/query_translator.h"
#include "sparksql/scope.h"

namespace assay::sparksql {
namespace {

bool KeepsLeftOnly(const From& join) { return join.join == From::Join::kSemi || join.join == From::Join::kAnti; }

template <typename T>
void Append(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

Relation QueryTranslator::TranslateFrom(const From& from, const Scope* outer) {
  if (from.kind == From::Kind::kLateralView) return LateralView(from, outer);
  Relation relation;
  if (from.kind == From::Kind::kTable) relation = ReadTable(from);
  if (from.kind == From::Kind::kQuery) relation = TranslateQuery(*from.query, outer);
  if (from.kind == From::Kind::kJoin) relation = Join(from, outer);
  if (from.kind == From::Kind::kPivot) relation = TranslatePivot(*this, from, outer);
  Charge(relation.sql.size(), from.place);
  if (!from.alias) return relation;
  relation.columns = VisibleColumns(relation);
  RenameColumns(relation.columns, from.column_aliases);
  for (Attribute& column : relation.columns) column.qualifier = from.alias->text;
  return relation;
}

Relation QueryTranslator::ReadTable(const From& from) {
  std::vector<std::string> known;
  for (const CommonTable& common : std::views::reverse(common_tables_)) {
    known.push_back(common.name);
    if (!SameName(common.name, from.table)) continue;
    Relation relation = common.relation;
    Projection projection(emitter_);
    relation.columns = projection.Add(relation.columns);
    relation.order = projection.Add(relation.order);
    relation.sql = fmt::format("(SELECT {} FROM {})", projection.sql(), relation.sql);
    return relation;
  }
  auto table = std::ranges::find(tables_, from.table, &Table::name);
  if (table == tables_.end())
    table = std::ranges::find_if(tables_, [&](const Table& t) { return SameName(t.name, from.table); });
  if (table == tables_.end()) {
    for (const Table& other : tables_) known.push_back(other.name);
    throw SqlMistake(from.place, fmt::format("unknown table \"{}\"", from.table), Suggest(from.table, known));
  }
  const auto number = static_cast<size_t>(table - tables_.begin());
  ++table_uses_[number];
  Relation relation{.order = {{emitter_.NewColumn()}}, .in_order = true, .row_plan = RowPlan{number}};
  std::string names = relation.order[0].sql;
  for (size_t i = 0; i < table->schema.size(); ++i) {
    const bool has_origin = i < table->origins.size() && !table->origins[i].empty();
    relation.columns.push_back({table->schema[i].name,
                                {emitter_.NewColumn(), table->schema[i].type},
                                table->name,
                                has_origin ? table->origins[i] : table->name});
    names += ", " + relation.columns.back().value.sql;
  }
  relation.sql = fmt::format("{} AS {}({})", table->sql, emitter_.NewColumn(), names);
  return relation;
}

Relation QueryTranslator::Join(const From& from, const Scope* outer) {
  const Relation left = TranslateFrom(*from.left, outer);
  const Relation right = TranslateFrom(*from.right, outer);
  Relation joined{.columns = left.columns, .order = left.order};
  Append(joined.columns, right.columns);
  std::string condition = "true";
  Projection merged(emitter_);
  if (from.expression) {
    condition = JoinSql(Scope(*this, joined, outer, "ON").Conditions(*from.expression), " AND ");
  } else if (from.natural || !from.using_columns.empty()) {
    condition = JoinUsing(from, left, right, joined, merged);
  }
  if (KeepsLeftOnly(from)) {
    std::erase_if(joined.columns, [&](const Attribute& column) {
      return std::ranges::any_of(right.columns,
                                 [&](const Attribute& other) { return other.value.sql == column.value.sql; });
    });
  } else {
    Append(joined.order, right.order);
  }
  constexpr std::array kWords = {"INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI"};
  joined.sql = fmt::format("(SELECT *{}{} FROM {} {} JOIN {} ON {})", merged.sql().empty() ? "" : ", ", merged.sql(),
                           left.sql, kWords[static_cast<size_t>(from.join)], right.sql, condition);
  return joined;
}

/// Puts the keys first among the columns, once each, and returns the condition.
std::string QueryTranslator::JoinUsing(const From& from, const Relation& left, const Relation& right, Relation& joined,
                                       Projection& merged) {
  std::vector<Identifier> names = from.using_columns;
  for (const Attribute& column : from.natural ? VisibleColumns(left) : std::vector<Attribute>()) {
    const auto same = [&](const Attribute& other) { return !other.hidden && SameName(other.name, column.name); };
    if (std::ranges::any_of(right.columns, same)) names.push_back({column.name, from.place});
  }
  std::string condition = "true";
  std::vector<Attribute> columns;
  for (const Identifier& name : names) {
    const Attribute a = Scope(*this, left, nullptr, "USING").Find(name);
    const Attribute b = Scope(*this, right, nullptr, "USING").Find(name);
    const std::vector sides = {InMicroseconds(emitter_, a.value), InMicroseconds(emitter_, b.value)};
    condition += " AND " + Compare(emitter_, "=", sides[0], sides[1], name.place).sql;
    Attribute& key = columns.emplace_back(from.join == From::Join::kRight ? b : a);
    key.qualifier.clear();
    if (from.join == From::Join::kFull) {
      const std::vector<Typed> unified = Unify(emitter_, sides, name.place, "the keys");
      key = {a.name, {merged.Add(fmt::format("coalesce({})", JoinSql(unified))), unified[0].type}};
    }
    for (Attribute& column : joined.columns)
      column.hidden |= column.value.sql == a.value.sql || column.value.sql == b.value.sql;
  }
  std::ranges::stable_partition(joined.columns, &Attribute::hidden);
  joined.columns.insert(joined.columns.begin(), columns.begin(), columns.end());
  return condition;
}

Relation QueryTranslator::LateralView(const From& from, const Scope* outer) {
  Relation relation = TranslateFrom(*from.left, outer);
  const Typed rows = Scope(*this, relation, outer, "LATERAL VIEW").Generator(*from.expression);
  const bool keeps_empty = from.outer || from.expression->name.ends_with("_outer");
  for (Attribute& column : Generate(relation, rows, keeps_empty, from.column_aliases)) {
    column.qualifier = from.alias.value_or(Identifier()).text;
    relation.columns.push_back(std::move(column));
  }
  return relation;
}

std::vector<Attribute> QueryTranslator::Generate(Relation& input, const Typed& rows, bool outer,
                                                 std::span<const Identifier> names) {
  const Typed numbered = NumberedRows(emitter_, rows, outer);
  const Typed row{emitter_.NewColumn(), ElementOf(numbered.type)};
  std::vector<Attribute> columns;
  columns.reserve(row.type.children.size());
  for (const Field& field : row.type.children) columns.push_back({field.name, FieldOf(emitter_, row, columns.size())});
  Projection projection(emitter_);
  columns = projection.Add(columns);
  input.sql = fmt::format("(SELECT *, {} FROM (SELECT *, unnest({}) AS {} FROM {}))", projection.sql(),
                          emitter_.ToList(numbered), row.sql, input.sql);
  input.order.push_back({columns.back().value.sql});
  input.in_order = false;
  input.row_plan.reset();
  columns.pop_back();
  RenameColumns(columns, names);
  return columns;
}

}  // namespace assay::sparksql
