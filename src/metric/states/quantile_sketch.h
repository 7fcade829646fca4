#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/number.h"
#include "metric/accumulator.h"

namespace assay {

/// Quantiles whose rank is off by less than 2 × `error` × the count. The bound always holds: nothing is random.
/// The answer is exact while there are fewer than 16 / `error` different numbers.
///
/// Numbers are weighted points on levels. A full level is sorted, neighbours that together weigh at most `error` / 8
/// of it become one point, and the result moves up. A point passes each level once, and each level takes eight
/// times the data of the one below.
class QuantileSketch {
 public:
  explicit QuantileSketch(double error);

  /// Leaves NaN out.
  void Add(const Values& values, Weights weights);
  void Compact();
  void Merge(QuantileSketch& later);
  void Transfer(Archive& archive);

  /// Interpolates linearly between neighbours.
  std::optional<Number> Quantile(double level);
  std::optional<Number> ShareUpTo(double number);

  /// The layout of Highway's key-value pairs, which it can sort. `key` is a double's bits, rearranged to order as it
  /// does.
  struct alignas(16) Point {
    uint64_t weight;
    uint64_t key;
  };

 private:
  void Push(size_t level, std::span<const Point> points);
  std::vector<Point> Thin(std::vector<Point> sorted) const;
  /// All levels as one sorted list, with running totals for weights.
  const std::vector<Point>& Ranked();

  size_t resolution_;
  std::vector<double> unsorted_;  // each of weight 1; plain doubles sort several times faster than points
  std::vector<std::vector<Point>> levels_;
  std::vector<Point> ranked_;
};

}  // namespace assay
