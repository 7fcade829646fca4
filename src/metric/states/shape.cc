#include "metric/states/shape.h"

#include <algorithm>
#include <functional>

namespace assay {

void Shape::Add(const Values& values, Weights weights) {
  const ReadableValues numbers(values.Numbers(), weights);
  if (numbers.values.empty()) return;
  Shape added;
  added.origin_ = kernels::Summarize(numbers.values, numbers.weights).Centre();
  added.sums_ = kernels::SumPowers(numbers.values, added.origin_, numbers.weights);
  Merge(added);
}

Shape::Sums Shape::Shifted(double distance) const {
  // The binomial expansion of (x - distance)^k, a factor at a time.
  Sums sums = sums_;
  for (size_t done = 1; done < sums.size(); ++done) {
    for (size_t k = sums.size() - 1; k >= done; --k) sums[k] -= distance * sums[k - 1];
  }
  return sums;
}

void Shape::Merge(const Shape& other) {
  if (other.sums_[0] == 0) return;
  const double origin = sums_[0] == 0
                            ? other.origin_
                            : origin_ + ((other.origin_ - origin_) * other.sums_[0] / (sums_[0] + other.sums_[0]));
  std::ranges::transform(Shifted(origin - origin_), other.Shifted(origin - other.origin_), sums_.begin(), std::plus());
  origin_ = origin;
}

std::optional<Number> Shape::Variance() const {
  if (sums_[0] < 2) return std::nullopt;
  return std::max(Shifted(sums_[1] / sums_[0])[2], 0.0) / (sums_[0] - 1);
}

std::optional<Number> Shape::Kurtosis() const {
  if (sums_[0] == 0) return std::nullopt;
  const Sums central = Shifted(sums_[1] / sums_[0]);
  if (central[2] <= 0) return std::nullopt;
  return (central[0] * central[4] / (central[2] * central[2])) - 3;
}

}  // namespace assay
