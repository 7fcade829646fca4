#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "column/bitmap.h"

/// The loops that run for every row, in the widest vector instructions that the processor has.
namespace assay::kernels {

/// How often each value counts. Empty means once each.
using Weights = std::span<const uint32_t>;

/// `min` and `max` mean nothing if a value is NaN, which `sum` then shows.
struct Extent {
  double sum;
  double min;
  double max;
  int64_t count;

  /// The mean, but exact for a constant column, and finite when only the sum overflows.
  double Centre() const { return std::isnan(sum) ? sum : std::clamp(sum / static_cast<double>(count), min, max); }
};
Extent Summarize(std::span<const double> values, Weights weights);

/// The sums of x - x_mean, of y - y_mean and of their product.
struct Deviations {
  double x;
  double y;
  double product;
};
Deviations SumDeviations(std::span<const double> x, double x_mean, std::span<const double> y, double y_mean,
                         Weights weights);

/// The sums of (x - origin) to the powers 0 to 4.
std::array<double, 5> SumPowers(std::span<const double> values, double origin, Weights weights);

/// Marks the values below `bound`, or not above it. NaN is neither.
Bitmap Below(std::span<const double> values, double bound, bool inclusive);

void ToDoubles(std::span<const int64_t> integers, std::span<double> out);
/// The least and the greatest.
std::pair<int64_t, int64_t> Range(std::span<const int64_t> integers);
uint32_t Greatest(std::span<const uint32_t> codes);

/// Bit i is `table[codes[i]]`.
Bitmap LookUpBits(const Bitmap& table, std::span<const uint32_t> codes);
/// Copies the chosen ones of `from`, or if that is null, of 0, 1, 2 and so on.
void Pick(const Bitmap& chosen, const uint32_t* from, uint32_t* out);
/// Bit i is bit `keys[i] - first` of `words`, or zero if they have no such bit.
Bitmap LookUpKeys(std::span<const uint64_t> words, int64_t first, std::span<const int64_t> keys);
/// Deals the bits of `dense`, in order, into the places that `slots` has set.
Bitmap Spread(const Bitmap& dense, const Bitmap& slots);

bool IsAscii(std::string_view bytes);
size_t CountByte(std::string_view bytes, char wanted);

}  // namespace assay::kernels
