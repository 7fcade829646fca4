#include "base/decimal.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace assay {
namespace {

constexpr auto kPowersOfTen = [] {
  std::array<Int128, kMostDecimalDigits + 1> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

UInt128 Magnitude(Int128 value) { return value < 0 ? -static_cast<UInt128>(value) : static_cast<UInt128>(value); }

/// A number as written: its digits, of which `point` stand before the point once the exponent is applied.
struct Written {
  bool negative = false;
  std::string_view whole;
  std::string_view fraction;
  int64_t point = 0;

  int64_t size() const { return std::ssize(whole) + std::ssize(fraction); }
  int DigitAt(int64_t i) const {
    if (i < 0 || i >= size()) return 0;
    return (i < std::ssize(whole) ? whole[i] : fraction[i - whole.size()]) - '0';
  }
};

std::optional<Written> Dissect(std::string_view text) {
  constexpr int64_t kLargestExponent = 10'000;
  const auto take = [&](char c) { return text.starts_with(c) && (text.remove_prefix(1), true); };
  const auto take_digits = [&] {
    const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, IsDigit) - text.begin());
    text.remove_prefix(digits.size());
    return digits;
  };
  Written written{.negative = !take('+') && take('-'), .whole = take_digits()};
  if (take('.')) written.fraction = take_digits();
  written.point = std::ssize(written.whole);
  if (take('e') || take('E')) {
    const bool downwards = !take('+') && take('-');
    const std::optional<int64_t> exponent = ParseInt(take_digits());
    if (!exponent) return std::nullopt;
    written.point += std::min(*exponent, kLargestExponent) * (downwards ? -1 : 1);
  }
  if (!text.empty() || written.size() == 0) return std::nullopt;
  return written;
}

std::optional<Decimal> Round(const Written& written, int scale) {
  Int128 unscaled = 0;
  for (int64_t i = 0; i < written.point + scale; ++i) {
    if (unscaled >= kPowersOfTen[kMostDecimalDigits - 1]) return std::nullopt;
    unscaled = (unscaled * 10) + written.DigitAt(i);
  }
  if (written.DigitAt(written.point + scale) >= 5) ++unscaled;
  return Decimal{written.negative ? -unscaled : unscaled, scale};
}

}  // namespace

Int128 PowerOfTen(int exponent) { return kPowersOfTen[exponent]; }

std::optional<Decimal> Decimal::Parse(std::string_view text) {
  const std::optional<Written> written = Dissect(text);
  if (!written || written->size() - written->point > kMostDecimalDigits) return std::nullopt;
  return Round(*written, static_cast<int>(std::max<int64_t>(0, written->size() - written->point)));
}

std::optional<Decimal> Decimal::ParseRounded(std::string_view text, int scale) {
  const std::optional<Written> written = Dissect(text);
  return written ? Round(*written, scale) : std::nullopt;
}

std::optional<Decimal> Decimal::Rescaled(int new_scale) const {
  if (new_scale >= scale) {
    Int128 wider = 0;
    if (__builtin_mul_overflow(unscaled, kPowersOfTen[new_scale - scale], &wider)) return std::nullopt;
    return Decimal{wider, new_scale};
  }
  const UInt128 divisor = kPowersOfTen[scale - new_scale];
  const auto rounded = static_cast<Int128>((Magnitude(unscaled) + (divisor / 2)) / divisor);
  return Decimal{unscaled < 0 ? -rounded : rounded, new_scale};
}

bool Decimal::FitsPrecision(int precision) const {
  return Magnitude(unscaled) < static_cast<UInt128>(kPowersOfTen[precision]);
}

double Decimal::ToDouble() const {
  // With both operands exact, the division rounds once.
  if (Magnitude(unscaled) <= UInt128{1} << 53 && scale <= 18) {
    return static_cast<double>(static_cast<int64_t>(unscaled)) /
           static_cast<double>(static_cast<int64_t>(kPowersOfTen[scale]));
  }
  std::array<char, 48> text{};
  double value = 0;
  fast_float::from_chars(text.data(), fmt::format_to(text.data(), "{}e-{}", unscaled, scale), value);
  return value;
}

std::string Decimal::ToString() const {
  std::string text = fmt::format("{}{:0{}}", unscaled < 0 ? "-" : "", Magnitude(unscaled), scale + 1);
  if (scale > 0) text.insert(text.size() - scale, ".");
  return text;
}

}  // namespace assay
