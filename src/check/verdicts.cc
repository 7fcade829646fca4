#include "check/verdicts.h"

#include <fmt/ranges.h>

#include <cmath>
#include <unordered_map>

namespace assay {
namespace {

/// Thrown for a metric that has no usable value. Whatever needed it is `Error`.
struct Undefined : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Judgement {
 public:
  explicit Judgement(Results& results) : results_(&results) {
    for (size_t i = 0; i < results.metrics.size(); ++i) positions_[results.metrics[i].id.value] = i;
  }

  void Compose(const ComposedMetric& metric) {
    MetricResult result{metric, "composed"};
    result.formula = metric.formula.text();
    result.operands = metric.formula.metrics();
    try {
      result.value = Evaluate(metric.formula);
    } catch (const Undefined& why) {
      result.error = why.what();
    }
    positions_[metric.id.value] = results_->metrics.size();
    results_->metrics.push_back(std::move(result));
  }

  void Decide(const Check& check) {
    CheckResult result{check, check.kind, check.critical};
    try {
      const bool holds = std::visit([&](const auto& condition) { return Holds(condition, result); }, check.condition);
      result.status = holds ? Status::kSuccess : Status::kFailure;
    } catch (const Undefined& why) {
      result.message = why.what();
    }
    results_->checks.push_back(std::move(result));
  }

 private:
  Number ValueOf(const std::string& id) const {
    const MetricResult& metric = results_->metrics[positions_.at(id)];
    // Only the root cause is kept, or a long chain of formulas would repeat itself.
    if (metric.error)
      throw Undefined(metric.formula.empty() ? fmt::format("{} has no value: {}", id, *metric.error) : *metric.error);
    if (!metric.value) throw Undefined(fmt::format("{} has no value, since there was nothing to compute it from", id));
    if (metric.value->IsNaN()) throw Undefined(fmt::format("{} is NaN", id));
    return *metric.value;
  }

  double Evaluate(const Formula& formula) const {
    std::vector<double> values;
    for (const std::string& id : formula.metrics()) values.push_back(ValueOf(id).ToDouble());
    const std::optional<double> value = formula.Evaluate(values);
    if (!value) throw Undefined(fmt::format("a comparison in {} met NaN", formula.text()));
    return *value;
  }

  bool Holds(const Formula& formula, CheckResult& result) const {
    result.metrics = formula.metrics();
    const bool holds = Evaluate(formula) != 0;
    std::vector<std::string> values;
    for (const std::string& id : formula.metrics())
      values.push_back(fmt::format("{} is {}", id, ValueOf(id).ToString()));
    result.message = fmt::format("{}, expected {}", fmt::join(values, ", "), formula.text());
    return holds;
  }

  bool Holds(const SnapshotCheck& check, CheckResult& result) const {
    using enum SnapshotCheck::Test;
    result.metrics = {check.metric};
    if (check.other_metric) result.metrics.push_back(*check.other_metric);
    const Number value = ValueOf(check.metric);
    const Number threshold = check.threshold.value_or(0);
    const Number other = check.other_metric ? ValueOf(*check.other_metric) : threshold;
    const std::string observed = fmt::format("{} is {}", check.metric, value.ToString());
    const std::string expected =
        check.other_metric ? fmt::format("{} ({})", other.ToString(), *check.other_metric) : other.ToString();
    if (check.test == kDiffersByLess) {
      const double difference =
          value == other ? 0 : std::abs(value.ToDouble() - other.ToDouble()) / std::abs(other.ToDouble());
      result.message = fmt::format("{}, a relative difference of {:.6g} from {}, expected less than {}", observed,
                                   difference, expected, threshold.ToString());
      return difference < threshold.ToDouble();
    }
    const char* relation = check.test == kEqual ? "" : (check.test == kLess ? "less than " : "more than ");
    result.message = fmt::format("{}, expected {}{}", observed, relation, expected);
    if (check.test == kEqual) return value == other;
    return check.test == kLess ? value < other : value > other;
  }

  Results* results_;
  std::unordered_map<std::string, size_t> positions_;
};

}  // namespace

void Judge(const Stage& stage, Results& results) {
  Judgement judgement(results);
  for (const ComposedMetric& metric : stage.composed) judgement.Compose(metric);
  for (const Check& check : stage.checks) judgement.Decide(check);
}

}  // namespace assay
