#pragma once

#include <cmath>
#include <compare>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "base/decimal.h"

namespace assay {

/// A metric's value, a parameter or a threshold. Integers and decimals stay exact; the rest are doubles.
///
/// Two exact numbers compare and add exactly. With a double on either side, both count as doubles.
class Number {
 public:
  Number() : Number(0) {}
  template <std::integral Integer>
  Number(Integer value) : Number(Decimal{value, 0}) {}
  Number(const Decimal& value) : exact_(value), nearest_(value.ToDouble()) {}
  Number(double value) : nearest_(value) {}

  /// Reads a number in decimal notation.
  static std::optional<Number> Parse(std::string_view text);

  const std::optional<Decimal>& exact() const { return exact_; }
  double ToDouble() const { return nearest_; }
  bool IsNaN() const { return std::isnan(nearest_); }
  /// The shortest text that reads back the same, or "NaN", "Infinity" or "-Infinity".
  std::string ToString() const;

  /// Becomes a double if the sum needs more than 127 bits.
  friend Number operator+(const Number& a, const Number& b);
  friend std::partial_ordering operator<=>(const Number& a, const Number& b);
  friend bool operator==(const Number& a, const Number& b) { return std::is_eq(a <=> b); }

 private:
  std::optional<Decimal> exact_;
  double nearest_;
};

}  // namespace assay
