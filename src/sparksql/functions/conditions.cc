#include <algorithm>
#include <cmath>

#include "sparksql/functions/families.h"
#include "sparksql/ordering.h"

namespace assay::sparksql {
namespace {

/// Whether it may be written twice. DuckDB's own BETWEEN and nullif do so too, which doubles the work at each level.
bool IsBrief(const Typed& value) { return value.sql.size() < 100; }

Typed Comparison(Call& call) { return Compare(call.emitter, call.name(), call.args[0], call.args[1], call.place()); }

Typed Between(Call& call) {
  const auto sides = [&](size_t i) {
    return ComparedSides(call.emitter, false, call.args[0], call.args[i], call.place());
  };
  const std::vector<Typed> low = sides(1);
  const std::vector<Typed> high = sides(2);
  if (low[0].sql != high[0].sql || IsBrief(low[0])) {
    return Plain(TypeId::kBoolean, fmt::format("{} AND {}", JoinSql(low, " >= "), JoinSql(high, " <= ")));
  }
  call.args = {low[0], low[1], high[1]};
  return call.SeeingNulls(TypeId::kBoolean, [type = low[0].type](const Args& a) {
    const auto exceeds = [&](size_t x, size_t y) {
      return !a.Null(x) && !a.Null(y) && std::is_gt(CompareCells(type, a[x], a[y]));
    };
    if (exceeds(1, 0) || exceeds(0, 2)) return BoolCell(false);
    return std::ranges::any_of(a.cells(), IsNull) ? Cell() : BoolCell(true);
  });
}

Typed In(Call& call) {
  std::vector<Typed> values = Unify(call.emitter, call.args, call.place(), "the values of IN");
  for (Typed& value : values) value = Comparable(call.emitter, value, call.place());
  return Plain(TypeId::kBoolean, fmt::format("{} IN ({})", values[0].sql, JoinSql(std::span(values).subspan(1))));
}

Typed Connective(Call& call) { return Plain(TypeId::kBoolean, JoinSql(call.args, " " + call.name() + " ")); }

/// The arguments are conditions and results in turn, and then perhaps the result for all other rows.
Typed CaseWhen(Call& call) {
  const size_t branches = call.args.size() / 2;
  std::vector<Typed> results;
  for (size_t i = 0; i < call.args.size(); ++i) {
    if (i % 2 == 1 || i == 2 * branches) {
      results.push_back(call.args[i]);
    } else {
      call.Coerce(i, TypeId::kBoolean);
    }
  }
  results = Unify(call.emitter, results, call.place(), "the branches");
  std::string sql = "CASE";
  for (size_t i = 0; i < branches; ++i) sql += fmt::format(" WHEN {} THEN {}", call.args[2 * i].sql, results[i].sql);
  if (results.size() > branches) sql += " ELSE " + results.back().sql;
  return Plain(results[0].type, sql + " END");
}

Typed Coalesce(Call& call) {
  const std::vector<Typed> values = Unify(call.emitter, call.args, call.place(), "the arguments of " + call.name());
  return Plain(values[0].type, fmt::format("coalesce({})", JoinSql(values)));
}

Typed IfNotNull(Call& call) {
  call.args[0] = Sql(TypeId::kBoolean, "{0} IS NOT NULL")(call);
  return CaseWhen(call);
}

Typed NullIf(Call& call) {
  const Typed value = call.args[0];
  const std::vector<Typed> sides = ComparedSides(call.emitter, true, value, call.args[1], call.place());
  if (IsBrief(value) || sides[0].sql != value.sql) {
    return Plain(value.type, fmt::format("CASE WHEN {} THEN NULL ELSE {} END", JoinSql(sides, " = "), value.sql));
  }
  call.args = sides;
  const Typed result = call.SeeingNulls(sides[0].type, [type = sides[0].type](const Args& a) {
    return std::is_eq(CompareCells(type, a[0], a[1])) ? Cell() : a[0];
  });
  return Retyped(result, value.type);
}

Typed NanValue(Call& call) {
  const bool floats = call.type(0).id == TypeId::kFloat && (call.type(1) == call.type(0) || IsVoid(call.type(1)));
  for (size_t i = 0; i < 2; ++i) call.Coerce(i, floats ? TypeId::kFloat : TypeId::kDouble);
  return call.SeeingNulls(call.type(0),
                          [](const Args& a) { return !a.Null(0) && std::isnan(a.Real(0)) ? a[1] : a[0]; });
}

Typed Extreme(Call& call) {
  call.args = Unify(call.emitter, call.args, call.place(), "the arguments of " + call.name(), false);
  RequireOrdered(call.type(0), call.place());
  return call.SeeingNulls(call.type(0), [type = call.type(0), least = call.name() == "least"](const Args& a) {
    Cell best;
    for (const Cell& cell : a.cells()) {
      const std::weak_ordering order = CompareCells(type, cell, best);
      if (!IsNull(cell) && (IsNull(best) || (least ? std::is_lt(order) : std::is_gt(order)))) best = cell;
    }
    return best;
  });
}

Typed CastByName(Call& call) {
  return Retyped(call.CastTo(call.args[0], Type::Parse(call.name())), Type::Parse(call.name()));
}

Typed TypeName(Call& call) {
  if (Contains(call.type(0), IsInterval)) Unsupported(call.place(), "typeof for intervals");
  return Constant(TypeId::kString, std::string_view(NameOf(call.type(0))));
}

}  // namespace

Functions ConditionFunctions() {
  return {
      {"=, <=>, <, <=, >, >=", "any, any", Comparison},
      {"between and", "any, any, any", Between},
      {"in", "any, any, any*", In},
      {"and, or", "boolean, boolean*", Connective},
      {"not", "boolean", Sql(TypeId::kBoolean, "NOT {0}")},
      {"isnull", "any", Sql(TypeId::kBoolean, "{0} IS NULL")},
      {"isnotnull", "any", Sql(TypeId::kBoolean, "{0} IS NOT NULL")},
      {"isnan", "double", Sql(TypeId::kBoolean, "coalesce(isnan({0}), false)")},
      {"case when", "any, any, any*", CaseWhen},
      {"if", "any, any, any", CaseWhen},
      {"coalesce", "any, any*", Coalesce},
      {"nvl, ifnull", "any, any", Coalesce},
      {"nvl2", "any, any, any", IfNotNull},
      {"nullif", "any, any", NullIf},
      {"typeof", "any", TypeName},
      {"nanvl", "any, any", NanValue},
      {"greatest, least", "any, any, any*", Extreme},
      {"boolean, tinyint, smallint, int, bigint, float, double, decimal, string, binary, date, timestamp", "any",
       CastByName},
  };
}

}  // namespace assay::sparksql
