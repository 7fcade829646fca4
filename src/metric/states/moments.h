#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/number.h"
#include "metric/accumulator.h"

namespace assay {

/// The sum of (x - mean x)(y - mean y). Each batch is centred on its own means, and batches combine by Chan's
/// formula, so values far from zero lose nothing to cancellation.
class CoMoment {
 public:
  /// Adds the rows in which both columns have a number.
  void Add(Columns pair, const Batch& batch);
  void AddPairs(std::span<const double> x, const kernels::Extent& x_extent, std::span<const double> y,
                const kernels::Extent& y_extent, Weights weights);
  void Merge(const CoMoment& other);
  void Transfer(Archive& archive) { archive(count_, x_.rounded, x_.rest, y_.rounded, y_.rest, value_); }

  int64_t count() const { return count_; }
  double value() const { return value_; }

 private:
  /// In two parts, since one double is too coarse for the difference of two nearly equal means.
  struct Mean {
    double rounded = 0;
    double rest = 0;
  };

  int64_t count_ = 0;
  Mean x_;
  Mean y_;
  double value_ = 0;
};

/// Count, extremes, sum and spread of numbers. Integers and decimals stay exact in the extremes and the sum.
class Moments {
 public:
  void Add(const Values& values, Weights weights);
  void Merge(const Moments& other);
  void Transfer(Archive& archive) { archive(least_, greatest_, has_nan_, sum_, rounding_, spread_); }

  // NaN is greater than everything.
  std::optional<Number> Min() const;
  std::optional<Number> Max() const;
  Number Sum() const;
  std::optional<Number> Mean() const;
  /// Of the population.
  std::optional<Number> Deviation() const;

 private:
  void AddExactly(const Values& values, Weights weights);
  void Widen(const Number& number);
  void AddToSum(const Number& term);

  std::optional<Number> least_;
  std::optional<Number> greatest_;
  bool has_nan_ = false;
  Number sum_;
  double rounding_ = 0;  // what adding doubles to sum_ has lost
  CoMoment spread_;
};

}  // namespace assay
