#include <cmath>

#include "metric/registry.h"
#include "metric/states/moments.h"
#include "metric/states/quantile_sketch.h"

namespace assay {
namespace {

constexpr std::string_view kRankError = "Its rank is off by at most 2e times the count. NaN is left out.";

template <typename State, typename Finish>
MetricKind Statistic(std::string name, std::string doc, Arity columns, FailsIf rule, Finish finish) {
  return {.name = std::move(name), .doc = std::move(doc), .columns = columns, .build = [=](const Params& /*none*/) {
            return Aggregate<State>(NeedsNumber(rule), finish);
          }};
}

/// The co-moment over `count` less `lost` degrees of freedom, or as it is.
MetricKind Covariance(std::string name, std::string_view what, std::optional<int> lost) {
  return Statistic<CoMoment>(std::move(name),
                             fmt::format("{}, over the rows that have both numbers. The other rows fail.", what),
                             kTwoColumns, FailsIf::kAnyCellMisses, [lost](const CoMoment& state) -> MetricValue {
                               if (state.count() <= lost.value_or(0)) return {};
                               return state.value() / (lost ? static_cast<double>(state.count() - *lost) : 1);
                             });
}

Recipe FromSketch(const Params& p, std::optional<Number> (QuantileSketch::*answer)(double), double argument) {
  return Aggregate<QuantileSketch>(
      NeedsNumber(FailsIf::kAnyCellMisses), [=](QuantileSketch& sketch) { return (sketch.*answer)(argument); },
      p.Get<Number>("accuracyError").ToDouble());
}

MetricKind FixedQuantile(std::string name, std::string_view what, double level) {
  return {.name = std::move(name),
          .doc = fmt::format("{}. {} A row fails if it has no number.", what, kRankError),
          .columns = kOneColumn,
          .params = {AccuracyParam()},
          .build = [level](const Params& p) { return FromSketch(p, &QuantileSketch::Quantile, level); }};
}

}  // namespace

void AddNumberStatistics(MetricRegistry& registry) {
  using enum FailsIf;
  registry.Add(Statistic<Moments>(
      "minNumber", "The least number, exact for integers and decimals. A row fails if no cell has a number.",
      kOneOrMore, kEveryCellMisses, &Moments::Min));
  registry.Add(Statistic<Moments>(
      "maxNumber", "The greatest number, exact for integers and decimals. A row fails if no cell has a number.",
      kOneOrMore, kEveryCellMisses, &Moments::Max));
  registry.Add(Statistic<Moments>(
      "sumNumber",
      "The sum, exact for integers and decimals. A row fails if any cell has no number; its other cells still add.",
      kOneOrMore, kAnyCellMisses, &Moments::Sum));
  registry.Add(Statistic<Moments>("avgNumber", "The mean. A row fails if it has no number.", kOneColumn, kAnyCellMisses,
                                  &Moments::Mean));
  registry.Add(Statistic<Moments>("stdNumber", "The population standard deviation. A row fails if it has no number.",
                                  kOneColumn, kAnyCellMisses, &Moments::Deviation));
  registry.Add(Covariance("coMoment", "The sum of (x - mean x)(y - mean y)", std::nullopt));
  registry.Add(Covariance("covariance", "The population covariance", 0));
  registry.Add(Covariance("covarianceBessel", "The sample covariance", 1));

  registry.Add(FixedQuantile("medianValue", "The median", 0.5));
  registry.Add(FixedQuantile("firstQuantile", "The first quartile", 0.25));
  registry.Add(FixedQuantile("thirdQuantile", "The third quartile", 0.75));
  registry.Add({.name = "getQuantile",
                .doc = fmt::format("The number at the given quantile. {} A row fails if it has no number.", kRankError),
                .columns = kOneColumn,
                .params = {{"target", Param::Kind::kFraction, "The quantile."}, AccuracyParam()},
                .build = [](const Params& p) {
                  return FromSketch(p, &QuantileSketch::Quantile, p.Get<Number>("target").ToDouble());
                }});
  registry.Add({.name = "getPercentile",
                .doc = "The share of numbers up to the given one, from 0 to 1 and within 2e. NaN is left out. A row "
                       "fails if it has no number.",
                .columns = kOneColumn,
                .params = {{"target", Param::Kind::kNumber, "The number."}, AccuracyParam()},
                .build = [](const Params& p) {
                  return FromSketch(p, &QuantileSketch::ShareUpTo, p.Get<Number>("target").ToDouble());
                }});
}

}  // namespace assay
