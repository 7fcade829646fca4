#include "job/formats/checkita/sections.h"

namespace assay::checkita {
namespace {

using config::Object;
using Test = SnapshotCheck::Test;

Check ReadCommon(Object& check, const std::string& kind, Translation& translation) {
  return {translation.ReadEntry(check, "check"), kind, check.Optional("isCritical").Boolean().value_or(false)};
}

void ReadSnapshot(Object& object, const std::string& kind, Test test, Translation& translation) {
  Check check = ReadCommon(object, kind, translation);
  const bool needs_both = test == Test::kDiffersByLess;
  const config::Value other = needs_both ? object.Required("compareMetric") : object.Optional("compareMetric");
  const config::Value threshold = needs_both ? object.Required("threshold") : object.Optional("threshold");
  if (!needs_both && static_cast<bool>(other) == static_cast<bool>(threshold)) {
    object.value().Error(R"(give exactly one of "threshold" and "compareMetric")");
  }
  check.condition = SnapshotCheck{.test = test,
                                  .metric = translation.ReadReference(object.Required("metric"), "metric").value_or(""),
                                  .other_metric = translation.ReadReference(other, "metric"),
                                  .threshold = threshold.Numeric()};
  translation.stage.checks.push_back(std::move(check));
}

void ReadExpression(Object& object, Translation& translation) {
  Check check = ReadCommon(object, "expression", translation);
  const config::Value text = object.Required("formula");
  const std::optional<Formula> formula = translation.ReadFormula(text, Formula::Yields::kTruth);
  if (!formula) return;
  if (formula->metrics().empty()) text.Error("the formula names no metric", "a metric is written {{ id }}");
  check.condition = *formula;
  translation.stage.checks.push_back(std::move(check));
}

}  // namespace

void ReadChecks(Object& checks, Translation& translation) {
  checks.Optional("snapshot").Read([&](Object& snapshot) {
    for (const auto& kind : {std::pair("equalTo", Test::kEqual),
                             {"lessThan", Test::kLess},
                             {"greaterThan", Test::kGreater},
                             {"differByLT", Test::kDiffersByLess}}) {
      snapshot.Optional(kind.first).ReadEach([&](Object& check) {
        ReadSnapshot(check, kind.first, kind.second, translation);
      });
    }
  });
  checks.Optional("expression").ReadEach([&](Object& check) { ReadExpression(check, translation); });
  translation.Refuse(checks, "trend", "check");
}

}  // namespace assay::checkita
