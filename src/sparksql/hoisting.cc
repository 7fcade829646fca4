#include <algorithm>

#include "sparksql/ordering.h"
#include "sparksql/scope.h"

namespace assay::sparksql {

SortKey Scope::Sorting(const SortItem& item, const Typed& key) const {
  return {Comparable(emitter(), key, item.key->place).sql,
          fmt::format(" {} NULLS {}", item.descending ? "DESC" : "ASC", item.nulls_first ? "FIRST" : "LAST")};
}

const Window& Scope::WindowOf(const Expr& call) const {
  const Window& window = call.over.value();
  if (!window.reference) return window;
  for (const auto& [name, defined] : hoisted_->named_windows) {
    if (translator_->SameName(name.text, window.reference->text) && !defined.reference) return defined;
  }
  throw SqlMistake(window.reference->place, fmt::format("unknown window \"{}\"", window.reference->text));
}

std::string Scope::FrameSql(const Window& window, const Expr& call, std::span<const Typed> keys) {
  std::string sql = window.by_rows ? " ROWS BETWEEN" : " RANGE BETWEEN";
  for (const FrameBound& bound : window.frame) {
    if (&bound != window.frame.data()) sql += " AND";
    if (bound.offset) {
      if (!window.by_rows && keys.size() != 1)
        throw SqlMistake(call.place, "a RANGE with an offset needs one sort key");
      Typed offset = Translate(*bound.offset);
      const Type type = window.by_rows ? TypeId::kInt : keys[0].type;
      const bool in_days =
          type.id == TypeId::kDate && (!IsDuration(offset.type) || UnitOf(offset.type) == kMicrosPerDay);
      const bool in_micros =
          type.id == TypeId::kTimestamp && IsDuration(offset.type) && emitter().options().zone.IsUtc();
      if (!in_micros && (in_days || type.IsNumeric())) {
        offset = Cast(emitter(), offset, in_days ? TypeId::kInt : type, bound.offset->place);
      }
      if (!(in_micros || in_days || type.IsNumeric()) || IsMonths(offset.type) || !offset.constant ||
          offset.IsNullConstant() || offset.sql.starts_with("('-")) {
        Unsupported(bound.offset->place, "this offset in a window frame",
                    "it must be a constant that is not negative: a number, or an interval of days or less in UTC");
      }
      sql += " " + offset.sql;
    }
    sql += " " + bound.words;
  }
  return sql;
}

/// Sets `argument_order` if the function needs an order of its own, because the frame has no room to break ties.
std::string Scope::WindowSql(const Expr& call, const Aggregation& aggregation, std::string& argument_order) {
  const Window& window = WindowOf(call);
  const bool ranks = FindFunction(call.name, emitter().options())->role == Function::Role::kWindow;
  if (ranks && window.order.empty()) throw SqlMistake(call.place, call.name + " needs a window with ORDER BY");
  std::vector<Typed> partition;
  partition.reserve(window.partition.size());
  for (const ExprPtr& key : window.partition) partition.push_back(Comparable(emitter(), Translate(*key), key->place));
  std::vector<Typed> keys;
  std::vector<SortKey> order;
  order.reserve(window.order.size());
  for (const SortItem& item : window.order) order.push_back(Sorting(item, keys.emplace_back(Translate(*item.key))));
  std::vector<SortKey> total = order;
  total.push_back({std::string(Hoisted::kInputOrder)});
  if (window.by_rows && !ranks) order = total;
  if (aggregation.order == Aggregation::Order::kOfRows) order = total;
  if (aggregation.order == Aggregation::Order::kOfArguments && !window.by_rows) {
    argument_order = JoinKeys(total);
  }
  std::string sql = partition.empty() ? "" : "PARTITION BY " + JoinSql(partition);
  if (!order.empty()) sql += " ORDER BY " + JoinKeys(order);
  return ranks || window.frame.empty() ? sql : sql + FrameSql(window, call, keys);
}

std::string Scope::FilterSql(const Expr& call, const Aggregation& aggregation) {
  std::string filter = call.filter ? JoinSql(Conditions(*call.filter), " AND ") : "";
  for (const std::string& condition : {aggregation.only_where, hoisted_->only_where}) {
    if (!condition.empty()) filter += (filter.empty() ? "" : " AND ") + condition;
  }
  return filter.empty() ? "" : fmt::format(" FILTER (WHERE {})", filter);
}

Typed Scope::Aggregate(const Expr& call, const Aggregation& aggregation) {
  if (hoisted_ == nullptr) throw SqlMistake(call.place, fmt::format("{} cannot be used in {}", call.name, clause_));
  const bool in_order = aggregation.order == Aggregation::Order::kOfArguments;
  if (call.distinct && in_order && aggregation.function != "list") Unsupported(call.place, "DISTINCT in " + call.name);
  std::string order = in_order && !call.over && !call.distinct ? JoinKeys(input_->order) : "";
  const std::string window = call.over ? fmt::format(" OVER ({})", WindowSql(call, aggregation, order)) : "";
  if (!aggregation.sort_first.empty()) order = aggregation.sort_first + ", " + order;
  const bool distinct = call.distinct && !aggregation.arguments.starts_with("DISTINCT");
  if (distinct && aggregation.arguments == "*") Unsupported(call.place, "DISTINCT in " + call.name);
  const std::string sql =
      fmt::format("{}({}{}{}{}){}{}", aggregation.function, distinct ? "DISTINCT " : "", aggregation.arguments,
                  order.empty() ? "" : " ORDER BY " + order, aggregation.ignore_nulls ? " IGNORE NULLS" : "",
                  FilterSql(call, aggregation), window);
  if (hoisted_->windows.ReadBy(sql) || (!call.over && hoisted_->aggregates.ReadBy(sql))) {
    throw SqlMistake(call.place, fmt::format("{} cannot be applied to another aggregate or window function", call.name),
                     "compute the inner one in a subquery");
  }
  return {(call.over ? hoisted_->windows : hoisted_->aggregates).ColumnFor(emitter(), sql), aggregation.type};
}

}  // namespace assay::sparksql
