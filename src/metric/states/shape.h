#pragma once

#include <array>
#include <optional>

#include "base/number.h"
#include "metric/accumulator.h"

namespace assay {

/// The central moments of numbers up to the fourth. It holds the sums of the powers of their distances from a point
/// that is kept at their mean, so values far from zero lose nothing to cancellation.
class Shape {
 public:
  void Add(const Values& values, Weights weights);
  void Merge(const Shape& other);
  void Transfer(Archive& archive) { archive(origin_, sums_[0], sums_[1], sums_[2], sums_[3], sums_[4]); }

  /// Of a sample, so it needs two values.
  std::optional<Number> Variance() const;
  /// The excess over the normal distribution's. Nothing if all values are equal.
  std::optional<Number> Kurtosis() const;

 private:
  using Sums = std::array<double, 5>;

  /// What the sums would be if the origin were further by `distance`.
  Sums Shifted(double distance) const;

  double origin_ = 0;
  Sums sums_{};
};

}  // namespace assay
