#include "sparksql/decimal_math.h"

#include <arrow/util/basic_decimal.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "column/from_text.h"
#include "column/to_text.h"

namespace assay::sparksql {
namespace {

using Wide = arrow::BasicDecimal256;
constexpr int kWideDigits = 76;

Wide Widen(const Decimal& value, int scale) {
  const arrow::BasicDecimal128 narrow(static_cast<int64_t>(value.unscaled >> 64),
                                      static_cast<uint64_t>(value.unscaled));
  return Wide(narrow).IncreaseScaleBy(scale - value.scale);
}

std::optional<Decimal> Narrow(const Wide& value, int scale) {
  if (!value.FitsInPrecision(kMostDecimalDigits)) return std::nullopt;
  const auto words = value.little_endian_array();
  return Decimal{static_cast<Int128>((UInt128{words[1]} << 64) | words[0]), scale};
}

struct Division {
  Wide quotient;
  Wide remainder;

  Division(const Wide& a, const Wide& b) { a.Divide(b, &quotient, &remainder); }
};

std::optional<Decimal> RoundedQuotient(const Wide& a, const Wide& b, int scale) {
  Division division(a, b);
  const Wide rest = Wide::Abs(division.remainder);
  if (rest + rest >= Wide::Abs(b)) division.quotient += Wide(a.Sign() * b.Sign());
  return Narrow(division.quotient, scale);
}

std::optional<Decimal> Rescale(const Wide& value, int from, int to) {
  return from == to ? Narrow(value, to) : RoundedQuotient(value, Wide::GetScaleMultiplier(from - to), to);
}

}  // namespace

std::optional<Decimal> Add(const Decimal& a, const Decimal& b, int scale) {
  const int exact = std::max(a.scale, b.scale);
  return Rescale(Widen(a, exact) + Widen(b, exact), exact, scale);
}

std::optional<Decimal> Multiply(const Decimal& a, const Decimal& b, int scale) {
  return Rescale(Widen(a, a.scale) * Widen(b, b.scale), a.scale + b.scale, scale);
}

std::optional<Decimal> Divide(const Decimal& a, const Decimal& b, int scale) {
  if (b.unscaled == 0) return std::nullopt;
  const int shift = scale + b.scale - a.scale;
  if (shift < 0) return RoundedQuotient(Widen(a, a.scale), Widen(b, b.scale - shift), scale);
  // Past 76 digits, no divisor brings the quotient down to 38.
  if (!a.FitsPrecision(std::min(kMostDecimalDigits, kWideDigits - shift))) return std::nullopt;
  return RoundedQuotient(Widen(a, a.scale + shift), Widen(b, b.scale), scale);
}

std::optional<Decimal> Quotient(const Decimal& a, const Decimal& b) {
  const int scale = std::max(a.scale, b.scale);
  return b.unscaled == 0 ? std::nullopt : Narrow(Division(Widen(a, scale), Widen(b, scale)).quotient, 0);
}

std::optional<Decimal> Remainder(const Decimal& a, const Decimal& b) {
  const int scale = std::max(a.scale, b.scale);
  return b.unscaled == 0 ? std::nullopt : Narrow(Division(Widen(a, scale), Widen(b, scale)).remainder, scale);
}

Digits Digits::Of(const Decimal& value) {
  const std::string digits = fmt::to_string(value.unscaled < 0 ? -value.unscaled : value.unscaled);
  return {value.unscaled < 0, digits, static_cast<int>(digits.size()) - value.scale};
}

Digits Digits::Of(double value) {
  const ShortestDigits shortest = ShortestDigitsOf(value);
  return {std::signbit(value), shortest.digits, shortest.point};
}

Digits Digits::Rounded(int64_t scale, bool half_even) const {
  if (point + scale >= std::ssize(digits)) return *this;
  if (point + scale < 0) return {negative, "0", 1};
  const auto kept = static_cast<size_t>(point + scale);
  Digits rounded{negative, "0" + digits.substr(0, kept), point + 1};
  const bool tie = digits[kept] == '5' && digits.find_first_not_of('0', kept + 1) == std::string::npos;
  if (digits[kept] < '5' || (tie && half_even && rounded.digits.back() % 2 == 0)) return rounded;
  rounded.digits.resize(rounded.digits.find_last_not_of('9') + 1);
  ++rounded.digits.back();
  return rounded;
}

std::string Digits::Fixed(int scale) const {
  const auto digit = [&](int i) { return i >= 0 && i < std::ssize(digits) ? digits[i] : '0'; };
  std::string text;
  for (int i = 0; i < point; ++i) {
    if (!text.empty() || digit(i) != '0') text += digit(i);
  }
  if (text.empty()) text += '0';
  if (scale > 0) text += '.';
  for (int i = 0; i < scale; ++i) text += digit(point + i);
  return text;
}

std::string Digits::Scientific() const { return fmt::format("{}0.{}e{}", negative ? "-" : "", digits, point); }

double RoundReal(double value, int64_t scale, bool half_even, bool is_float) {
  if (!std::isfinite(value)) return value;
  if (scale >= 0 && scale <= 15 && !is_float) {
    // Away from a tie the two agree.
    const auto unit = static_cast<double>(static_cast<int64_t>(PowerOfTen(static_cast<int>(scale))));
    const double nearest = std::nearbyint(value * unit);
    if (std::abs(nearest) < 1e12 && std::abs((value * unit) - nearest) < 0.499) return (nearest / unit) + 0.0;
  }
  const std::string text = Digits::Of(value).Rounded(scale, half_even).Scientific();
  return (is_float ? TextToFloat(text) : TextToDouble(text)).value_or(0) + 0.0;
}

}  // namespace assay::sparksql
