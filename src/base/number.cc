#include "base/number.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

/// Both values at the same scale, if both are exact and that fits.
std::optional<std::pair<Decimal, Decimal>> Aligned(const std::optional<Decimal>& a, const std::optional<Decimal>& b) {
  if (!a || !b) return std::nullopt;
  const int scale = std::max(a->scale, b->scale);
  const std::optional<Decimal> x = a->Rescaled(scale);
  const std::optional<Decimal> y = b->Rescaled(scale);
  if (!x || !y) return std::nullopt;
  return std::pair(*x, *y);
}

}  // namespace

std::optional<Number> Number::Parse(std::string_view text) {
  if (const std::optional<Decimal> exact = Decimal::Parse(text)) return Number(*exact);
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.begin(), text.end(), value);
  if (error == std::errc::invalid_argument || end != text.end() || std::isnan(value)) return std::nullopt;
  return Number(value);
}

std::string Number::ToString() const {
  if (exact_) {
    Decimal shortest = *exact_;
    for (; shortest.scale > 0 && shortest.unscaled % 10 == 0; --shortest.scale) shortest.unscaled /= 10;
    return shortest.ToString();
  }
  if (std::isnan(nearest_)) return "NaN";
  if (std::isinf(nearest_)) return nearest_ > 0 ? "Infinity" : "-Infinity";
  return fmt::format("{}", nearest_);
}

Number operator+(const Number& a, const Number& b) {
  if (const auto both = Aligned(a.exact_, b.exact_)) {
    Decimal sum{0, both->first.scale};
    if (!__builtin_add_overflow(both->first.unscaled, both->second.unscaled, &sum.unscaled)) return sum;
  }
  return a.nearest_ + b.nearest_;
}

std::partial_ordering operator<=>(const Number& a, const Number& b) {
  if (a.nearest_ != b.nearest_) return a.nearest_ <=> b.nearest_;
  if (const auto both = Aligned(a.exact_, b.exact_)) return both->first.unscaled <=> both->second.unscaled;
  return std::partial_ordering::equivalent;
}

}  // namespace assay
