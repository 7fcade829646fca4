#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace assay {

using Int128 = __int128;
using UInt128 = unsigned __int128;

inline constexpr int kMostDecimalDigits = 38;

/// 10 to the power of 0 to 38.
Int128 PowerOfTen(int exponent);

/// The exact value `unscaled` / 10^`scale`, with a scale from 0 to 38.
struct Decimal {
  Int128 unscaled = 0;
  int scale = 0;

  /// Reads a sign, digits with an optional point, and an optional exponent. Nothing if it needs over 38 digits.
  static std::optional<Decimal> Parse(std::string_view text);
  /// The same, rounded half away from zero to the given scale.
  static std::optional<Decimal> ParseRounded(std::string_view text, int scale);

  /// Rounds half away from zero. Nothing on overflow.
  std::optional<Decimal> Rescaled(int new_scale) const;
  bool FitsPrecision(int precision) const;
  /// The nearest double.
  double ToDouble() const;
  /// All digits of the scale, with no exponent.
  std::string ToString() const;
};

}  // namespace assay
