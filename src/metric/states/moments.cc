#include "metric/states/moments.h"

#include <algorithm>
#include <cmath>

namespace assay {

void CoMoment::Add(Columns pair, const Batch& batch) {
  Bitmap both(batch.rows, true);
  for (const Column* column : pair) both &= column->RowsWhere(column->values->Numbers().readable);
  Buffer<double> x_room;
  Buffer<double> y_room;
  const ReadableValues<double> x({pair[0]->ByRow(pair[0]->values->Numbers().values, x_room), both}, {});
  const ReadableValues<double> y({pair[1]->ByRow(pair[1]->values->Numbers().values, y_room), both}, {});
  AddPairs(x.values, kernels::Summarize(x.values, {}), y.values, kernels::Summarize(y.values, {}), {});
}

void CoMoment::AddPairs(std::span<const double> x, const kernels::Extent& x_extent, std::span<const double> y,
                        const kernels::Extent& y_extent, Weights weights) {
  if (x.empty()) return;
  const auto count = static_cast<double>(x_extent.count);
  const kernels::Deviations sums = kernels::SumDeviations(x, x_extent.Centre(), y, y_extent.Centre(), weights);
  CoMoment added;
  added.count_ = x_extent.count;
  added.x_ = {x_extent.Centre(), sums.x / count};
  added.y_ = {y_extent.Centre(), sums.y / count};
  added.value_ = sums.product - (sums.x / count * sums.y);
  Merge(added);
}

void CoMoment::Merge(const CoMoment& other) {
  if (other.count_ == 0) return;
  if (count_ == 0) {
    *this = other;
    return;
  }
  const double share = static_cast<double>(other.count_) / static_cast<double>(count_ + other.count_);
  const double dx = (other.x_.rounded - x_.rounded) + (other.x_.rest - x_.rest);
  const double dy = (other.y_.rounded - y_.rounded) + (other.y_.rest - y_.rest);
  value_ += other.value_ + (dx * dy * share * static_cast<double>(count_));
  x_.rest += dx * share;
  y_.rest += dy * share;
  count_ += other.count_;
}

void Moments::Add(const Values& values, Weights weights) {
  constexpr double kLargestExactInteger = 0x1p53;
  const ReadableValues numbers(values.Numbers(), weights);
  if (numbers.values.empty()) return;
  const kernels::Extent extent = kernels::Summarize(numbers.values, numbers.weights);
  spread_.AddPairs(numbers.values, extent, numbers.values, extent, numbers.weights);

  if (!values.IsExact()) {
    AddToSum(extent.sum);
    if (std::isnan(extent.sum)) {
      for (const double number : numbers.values) Widen(number);
    } else {
      Widen(extent.min);
      Widen(extent.max);
    }
  } else if (values.type().scale == 0 &&
             std::max(-extent.min, extent.max) * static_cast<double>(extent.count) < kLargestExactInteger) {
    AddToSum(static_cast<int64_t>(extent.sum));
    Widen(static_cast<int64_t>(extent.min));
    Widen(static_cast<int64_t>(extent.max));
  } else {
    AddExactly(values, weights);
  }
}

void Moments::AddExactly(const Values& values, Weights weights) {
  Decimal least = values.ExactAt(0);
  Decimal greatest = least;
  Decimal sum{0, least.scale};
  for (size_t i = 0; i < values.size(); ++i) {
    const Decimal value = values.ExactAt(i);
    least.unscaled = std::min(least.unscaled, value.unscaled);
    greatest.unscaled = std::max(greatest.unscaled, value.unscaled);
    Int128 term = value.unscaled;
    if ((!weights.empty() && __builtin_mul_overflow(value.unscaled, weights[i], &term)) ||
        __builtin_add_overflow(sum.unscaled, term, &term)) {
      AddToSum(value.ToDouble() * static_cast<double>(WeightAt(weights, i)));
    } else {
      sum.unscaled = term;
    }
  }
  AddToSum(sum);
  Widen(least);
  Widen(greatest);
}

void Moments::Widen(const Number& number) {
  has_nan_ = has_nan_ || number.IsNaN();
  if (number.IsNaN()) return;
  if (!least_ || number < *least_) least_ = number;
  if (!greatest_ || number > *greatest_) greatest_ = number;
}

// Neumaier's summation.
void Moments::AddToSum(const Number& term) {
  const double a = sum_.ToDouble();
  const double b = term.ToDouble();
  sum_ = sum_ + term;
  if (!sum_.exact() && std::isfinite(a + b))
    rounding_ += std::abs(a) >= std::abs(b) ? (a - (a + b)) + b : (b - (a + b)) + a;
}

void Moments::Merge(const Moments& other) {
  if (other.least_) Widen(*other.least_);
  if (other.greatest_) Widen(*other.greatest_);
  has_nan_ = has_nan_ || other.has_nan_;
  AddToSum(other.sum_);
  rounding_ += other.rounding_;
  spread_.Merge(other.spread_);
}

std::optional<Number> Moments::Min() const { return least_ ? least_ : Max(); }
std::optional<Number> Moments::Max() const { return has_nan_ ? Number(std::nan("")) : greatest_; }
Number Moments::Sum() const { return sum_.exact() ? sum_ : sum_ + rounding_; }

std::optional<Number> Moments::Mean() const {
  if (spread_.count() == 0) return std::nullopt;
  return Sum().ToDouble() / static_cast<double>(spread_.count());
}

std::optional<Number> Moments::Deviation() const {
  if (spread_.count() == 0) return std::nullopt;
  // Rounding can leave a sum of squares just below zero; std::max keeps a NaN in first place.
  return std::sqrt(std::max(spread_.value(), 0.0) / static_cast<double>(spread_.count()));
}

}  // namespace assay
