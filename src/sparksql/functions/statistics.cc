#include <fmt/ranges.h>

#include <cmath>

#include "sparksql/functions/families.h"

namespace assay::sparksql {
namespace {

/// DuckDB's variance stops on NaN and infinity, and its covariance does not.
Typed Covariance(const Call& call, const char* function, size_t x, size_t y) {
  const std::string paired = call.args.size() > 1 && x == y ? call.args[1 - x].sql + " IS NOT NULL" : "";
  return call.Aggregate(
      {function, call.args[x].sql + ", " + call.args[y].sql, TypeId::kDouble, Aggregation::Order::kNone, paired});
}

Typed Root(const Call& call, const Typed& square) {
  return call.emitter.Native("sqrt", TypeId::kDouble, square, [](const Args& a) { return Cell(std::sqrt(a.Real(0))); });
}

Translator Variance(const char* function) {
  return [function](Call& call) { return Covariance(call, function, 0, call.args.size() - 1); };
}

Translator Deviation(const char* function) {
  return [function](Call& call) { return Root(call, Covariance(call, function, 0, 0)); };
}

Typed Correlation(Call& call) {
  if (call.syntax.distinct) Unsupported(call.place(), "DISTINCT in corr");
  const std::vector variances = {Covariance(call, "covar_pop", 0, 0), Covariance(call, "covar_pop", 1, 1)};
  const Typed spread = Root(call, Plain(TypeId::kDouble, JoinSql(variances, " * ")));
  return Plain(TypeId::kDouble, Covariance(call, "covar_pop", 0, 1).sql + " / " + spread.sql);
}

/// Two passes over a group's values. DuckDB's sums of powers lose all digits when the mean is large.
Typed Shape(Call& call) {
  if (call.syntax.over) Unsupported(call.place(), call.name() + " over a window");
  const std::string value = call.args[0].sql;
  const Typed list =
      call.Aggregate({"list", value, TypeId::kDouble, Aggregation::Order::kNone, value + " IS NOT NULL"});
  call.args = {call.emitter.FromList(TypeId::kDouble, list.sql)};
  return call.Strict(TypeId::kDouble, [skewness = call.name() == "skewness"](const Args& a) -> Cell {
    const std::vector<Cell> items = a.Items(0);
    double count = 0;
    double mean = 0;
    for (const Cell& item : items) mean += (std::get<double>(item) - mean) / ++count;
    double second = 0;
    double higher = 0;
    for (const Cell& item : items) {
      const double deviation = std::get<double>(item) - mean;
      second += deviation * deviation;
      higher += deviation * deviation * deviation * (skewness ? 1 : deviation);
    }
    if (second == 0) return {};
    return skewness ? std::sqrt(count) * higher / std::sqrt(second * second * second)
                    : (count * higher / (second * second)) - 3;
  });
}

/// The second argument is one fraction, or an array of them.
Typed Quantiles(Call& call, const char* function) {
  const bool several = call.type(1).id == TypeId::kArray;
  call.Coerce(1, several ? Type::ArrayOf(TypeId::kDouble) : TypeId::kDouble);
  const Cell given = call.ConstantAt(1);
  std::vector<std::string> fractions;
  for (const Cell& cell : several ? Unpack(std::get<std::string_view>(given)) : std::vector{given}) {
    const double* fraction = std::get_if<double>(&cell);
    if (fraction == nullptr || std::isnan(*fraction) || *fraction < 0 || *fraction > 1)
      call.Fail("a percentile must be from 0 to 1");
    fractions.push_back(Constant(TypeId::kDouble, cell).sql);
  }
  if (fractions.empty()) call.Fail("it needs a percentile");
  const std::string wanted = several ? fmt::format("[{}]", fmt::join(fractions, ", ")) : fractions[0];
  const Typed result = call.Aggregate({function, call.args[0].sql + ", " + wanted, call.type(0)});
  return several ? call.emitter.FromList(call.type(0), result.sql) : result;
}

Typed Percentile(Call& call) {
  if (call.args.size() == 1) call.args.push_back(Constant(TypeId::kDouble, 0.5));
  return Quantiles(call, "quantile_cont");
}

/// The exact value is within any accuracy that was asked for.
Typed ApproximatePercentile(Call& call) {
  if (!call.type(0).IsNumeric() && !IsTime(call.type(0))) call.Coerce(0, TypeId::kDouble);
  return Quantiles(call, "quantile_disc");
}

}  // namespace

Functions StatisticFunctions() {
  constexpr Function::Role kAggregate = Function::Role::kAggregate;
  return {
      {"variance, var_samp", "double", Variance("covar_samp"), kAggregate},
      {"var_pop", "double", Variance("covar_pop"), kAggregate},
      {"stddev, std, stddev_samp", "double", Deviation("covar_samp"), kAggregate},
      {"stddev_pop", "double", Deviation("covar_pop"), kAggregate},
      {"covar_samp", "double, double", Variance("covar_samp"), kAggregate},
      {"covar_pop", "double, double", Variance("covar_pop"), kAggregate},
      {"corr", "double, double", Correlation, kAggregate},
      {"skewness, kurtosis", "double", Shape, kAggregate},
      {"median", "double", Percentile, kAggregate},
      {"percentile", "double, any", Percentile, kAggregate},
      {"percentile_approx, approx_percentile", "any, any, int=10000", ApproximatePercentile, kAggregate},
  };
}

}  // namespace assay::sparksql
