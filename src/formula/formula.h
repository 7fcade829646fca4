#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// Arithmetic or logic over metrics, in doubles: the language of composed metrics and expression checks.
/// docs/checks.md gives the grammar.
class Formula {
 public:
  enum class Yields : uint8_t { kNumber, kTruth };

  /// Throws BadValue, which says where in the text.
  Formula(std::string text, Yields yields);

  const std::string& text() const { return text_; }
  /// The metrics that it names, each once, in order of appearance.
  const std::vector<std::string>& metrics() const { return metrics_; }

  /// `values` go with metrics(). Truth is 1 or 0. There is no result if a comparison met NaN.
  std::optional<double> Evaluate(std::span<const double> values) const;

  struct Node {
    enum class Kind : uint8_t { kConstant, kMetric, kCall, kComparison, kAnd, kOr, kChoice };

    Kind kind = Kind::kConstant;
    bool is_truth = false;
    double constant = 0;
    size_t metric = 0;
    double (*function)(double, double) = nullptr;
    /// For a choice: conditions and results in turn, and last the result if none holds.
    std::vector<Node> operands;
    int height = 0;
  };

 private:
  std::string text_;
  std::vector<std::string> metrics_;
  Node root_;
};

}  // namespace assay
