#include "formula/formula.h"

#include <cmath>

#include "formula/parser.h"

namespace assay {
namespace {

using Kind = Formula::Node::Kind;

struct Evaluator {
  std::span<const double> values;
  bool compared_nan = false;

  bool Holds(const Formula::Node& node) { return Value(node) != 0; }

  double Value(const Formula::Node& node) {
    const std::vector<Formula::Node>& operands = node.operands;
    switch (node.kind) {
      case Kind::kConstant:
        return node.constant;
      case Kind::kMetric:
        return values[node.metric];
      case Kind::kAnd:
        return Holds(operands[0]) && Holds(operands[1]) ? 1 : 0;
      case Kind::kOr:
        return Holds(operands[0]) || Holds(operands[1]) ? 1 : 0;
      case Kind::kChoice:
        for (size_t i = 0; i + 1 < operands.size(); i += 2) {
          if (Holds(operands[i])) return Value(operands[i + 1]);
        }
        return Value(operands.back());
      default:
        const double a = Value(operands[0]);
        const double b = operands.size() > 1 ? Value(operands[1]) : 0;
        if (!std::isnan(a) && !std::isnan(b)) return node.function(a, b);
        compared_nan = compared_nan || node.kind == Kind::kComparison;
        return std::nan("");
    }
  }
};

}  // namespace

Formula::Formula(std::string text, Yields yields)
    : text_(std::move(text)), root_(ParseFormula(text_, yields, metrics_)) {}

std::optional<double> Formula::Evaluate(std::span<const double> values) const {
  Evaluator evaluator{values};
  const double value = evaluator.Value(root_);
  return evaluator.compared_nan ? std::nullopt : std::optional(value);
}

}  // namespace assay
