#include <algorithm>

#include "sparksql/decimal_math.h"
#include "sparksql/functions/families.h"
#include "sparksql/ordering.h"

namespace assay::sparksql {
namespace {

using Order = Aggregation::Order;

Typed Count(Call& call) {
  if (call.syntax.distinct) {
    for (Typed& arg : call.args) arg = Comparable(call.emitter, arg, call.place());
  } else if (AllConstant(call.args) && std::ranges::none_of(call.args, &Typed::IsNullConstant)) {
    return call.Aggregate({"count", "*", TypeId::kLong});
  }
  if (call.args.size() == 1) return call.Aggregate({"count", call.args[0].sql, TypeId::kLong});
  return call.Aggregate({"count", fmt::format("row({})", JoinSql(call.args)), TypeId::kLong, Order::kNone,
                         JoinSql(call.args, " IS NOT NULL AND ") + " IS NOT NULL"});
}

/// The exact count is within any error that was asked for.
Typed ApproximateCount(Call& call) {
  return call.Aggregate(
      {"count", "DISTINCT " + Comparable(call.emitter, call.args[0], call.place()).sql, TypeId::kLong});
}

/// DuckDB adds integers up in 128 bits.
Typed ExactSum(const Call& call) {
  return call.Aggregate({"sum", call.args[0].sql, Type::DecimalOf(kMostDecimalDigits, call.type(0).scale)});
}

Typed Sum(Call& call) {
  const Type& type = call.type(0);
  if (type.IsFloating()) return call.Aggregate({"sum", call.args[0].sql, TypeId::kDouble});
  if (type.IsIntegral()) return call.CastTo(ExactSum(call), TypeId::kLong);
  const Type result = BoundedDecimal(type.precision + 10, type.scale);
  return call.emitter.Native("fit", result, ExactSum(call), [result](const Args& a) {
    return FitDecimal(Decimal{a.Unscaled(0), result.scale}, result);
  });
}

Typed Average(Call& call) {
  const Type type = call.type(0);
  if (!IsDecimal(type)) {
    return call.Aggregate({"avg", call.args[0].sql, TypeId::kDouble});
  }
  const Type result = BoundedDecimal(type.precision + 4, type.scale + 4);
  constexpr int kDigitsOfDouble = 15;
  if (result.precision <= kDigitsOfDouble) {
    // Spark takes this short cut too, and it can show in the last digit.
    const Typed unscaled = call.Aggregate({"avg", call.args[0].sql, TypeId::kDouble});
    return call.CastTo(Plain(TypeId::kDouble, fmt::format("{} / 1e{}", unscaled.sql, type.scale)), result);
  }
  call.args = {ExactSum(call), call.Aggregate({"count", call.args[0].sql, TypeId::kLong})};
  return call.Strict(result, [=](const Args& a) {
    return FitDecimal(Divide({a.Unscaled(0), type.scale}, {a.Int(1), 0}, result.scale), result);
  });
}

Typed Extreme(Call& call) {
  if (!call.type(0).IsNested()) return call.Aggregate({call.name(), call.args[0].sql, call.type(0)});
  call.args.push_back(Comparable(call.emitter, call.args[0], call.place()));
  return call.Aggregate({"arg_" + call.name(), JoinSql(call.args), call.type(0)});
}

/// Among ties the last row wins.
Typed ExtremeBy(Call& call) {
  const std::string key = Comparable(call.emitter, call.args[1], call.place()).sql;
  if (call.syntax.over) {
    // Over a window that would sort each frame anew, so ties are left to chance.
    const char* function = call.name() == "min_by" ? "arg_min_null" : "arg_max_null";
    return call.Aggregate({function, call.args[0].sql + ", " + key, call.type(0), Order::kNone, key + " IS NOT NULL"});
  }
  return call.Aggregate({"last", call.args[0].sql, call.type(0), Order::kOfArguments, key + " IS NOT NULL",
                         key + (call.name() == "min_by" ? " DESC" : "")});
}

Translator Simple(const char* function, Type result) {
  return [function, result = std::move(result)](Call& call) {
    return call.Aggregate({function, call.args[0].sql, result});
  };
}

Typed CountIf(Call& call) { return call.Aggregate({"count", "*", TypeId::kLong, Order::kNone, call.args[0].sql}); }

Typed FirstOrLast(Call& call) {
  const bool ignore_nulls = call.syntax.ignore_nulls || (call.args.size() > 1 && call.IntAt(1) != 0);
  const std::string function = call.name().starts_with("last") ? "last" : "first";
  Aggregation aggregation{function, call.args[0].sql, call.type(0), Order::kOfArguments};
  if (call.syntax.over) {
    aggregation.function += "_value";
    aggregation.ignore_nulls = ignore_nulls;
  } else if (ignore_nulls) {
    aggregation.only_where = call.args[0].sql + " IS NOT NULL";
  }
  Typed value = call.Aggregate(aggregation);
  if (!aggregation.ignore_nulls) return value;
  // In a frame of nothing but nulls, DuckDB's first_value can give a value from outside the frame.
  const Typed present = call.Aggregate({"count", call.args[0].sql, TypeId::kLong});
  return Plain(value.type, fmt::format("CASE WHEN {} > 0 THEN {} END", present.sql, value.sql));
}

/// Spark leaves the order of a set open. Sorting it makes it the same in every run.
Typed Collect(Call& call) {
  const Type type = call.type(0);
  const bool set = call.name() == "collect_set";
  if (set) RequireOrdered(type, call.place());
  const std::string value = call.args[0].sql;
  const Typed list = call.Aggregate({"list", (set && !call.syntax.distinct ? "DISTINCT " : "") + value, type,
                                     set ? Order::kNone : Order::kOfArguments, value + " IS NOT NULL"});
  call.args = {call.emitter.FromList(type, list.sql)};
  const bool sorts = set || call.syntax.distinct;
  return call.emitter.Native(
      sorts ? "set" : "list", call.type(0), call.args,
      [=](const Args& a) {
        if (a.Null(0) || !sorts) return a.Null(0) ? a.Keep({}) : a[0];
        std::vector<Cell> items = a.Items(0);
        std::ranges::sort(items, [&](const Cell& x, const Cell& y) { return std::is_lt(CompareCells(type, x, y)); });
        return a.KeepPacked(items);
      },
      Kernel::Form::kSeesNulls);
}

Typed Grouping(Call& call) {
  return call.Aggregate({"grouping", JoinSql(call.args), call.name() == "grouping" ? TypeId::kByte : TypeId::kLong});
}

}  // namespace

Functions AggregateFunctions() {
  constexpr Function::Role kAggregate = Function::Role::kAggregate;
  return {
      {"count", "any, any*", Count, kAggregate},
      {"count_if", "boolean", CountIf, kAggregate},
      {"approx_count_distinct", "any, double?", ApproximateCount, kAggregate},
      {"sum", "number", Sum, kAggregate},
      {"avg, mean", "number", Average, kAggregate},
      {"min, max", "any", Extreme, kAggregate},
      {"min_by, max_by", "any, any", ExtremeBy, kAggregate},
      {"any, some, bool_or", "boolean", Simple("bool_or", TypeId::kBoolean), kAggregate},
      {"every, bool_and", "boolean", Simple("bool_and", TypeId::kBoolean), kAggregate},
      {"first, first_value, any_value, last, last_value", "any, boolean?", FirstOrLast, kAggregate},
      {"collect_list, array_agg, collect_set", "any", Collect, kAggregate},
      {"grouping", "any", Grouping, kAggregate},
      {"grouping_id", "any, any*", Grouping, kAggregate},
  };
}

}  // namespace assay::sparksql
