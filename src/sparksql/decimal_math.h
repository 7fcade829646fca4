#pragma once

#include <optional>
#include <string>

#include "base/decimal.h"

// Exact arithmetic whose steps may need more than 128 bits. Results are rounded half away from zero to `scale`, and are
// nothing if they need more than 38 digits or divide by zero.
namespace assay::sparksql {

std::optional<Decimal> Add(const Decimal& a, const Decimal& b, int scale);
std::optional<Decimal> Multiply(const Decimal& a, const Decimal& b, int scale);
std::optional<Decimal> Divide(const Decimal& a, const Decimal& b, int scale);
/// Cut toward zero, not rounded.
std::optional<Decimal> Quotient(const Decimal& a, const Decimal& b);
/// It has the sign of `a`, and the greater of the two scales.
std::optional<Decimal> Remainder(const Decimal& a, const Decimal& b);

/// A number of any size in decimal digits: 0.DIGITS times 10^`point`.
struct Digits {
  bool negative = false;
  std::string digits;
  int point = 0;

  static Digits Of(const Decimal& value);
  /// The shortest that read back as a finite `value`.
  static Digits Of(double value);

  /// Keeps `scale` digits after the point, or if that is negative, clears some before it.
  Digits Rounded(int64_t scale, bool half_even) const;
  /// The magnitude, with `scale` digits after the point.
  std::string Fixed(int scale) const;
  /// For a parser of numbers.
  std::string Scientific() const;
};

/// Spark rounds a double's shortest digits, not its exact value.
double RoundReal(double value, int64_t scale, bool half_even, bool is_float);

}  // namespace assay::sparksql
