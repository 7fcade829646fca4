#include <algorithm>
#include <cmath>
#include <numbers>

#include "column/from_text.h"
#include "sparksql/decimal_math.h"
#include "sparksql/functions/families.h"

namespace assay::sparksql {
namespace {

Type RoundedType(const Type& type, int64_t scale) {
  if (!IsDecimal(type)) return type;
  const auto kept = static_cast<int>(std::clamp<int64_t>(scale, -kMostDecimalDigits, type.scale));
  const int whole = type.precision - type.scale + 1;
  return kept < 0 ? BoundedDecimal(std::max(whole, 1 - kept), 0) : BoundedDecimal(whole + kept, kept);
}

Typed Round(Call& call) {
  const Type& type = call.type(0);
  const int64_t scale = call.IntAt(1);
  const Type result = RoundedType(type, scale);
  return call.Strict(result, [=, half_even = call.name() == "bround"](const Args& a) -> Cell {
    if (type.IsFloating()) return RoundReal(a.Real(0), scale, half_even, type.id == TypeId::kFloat);
    const Decimal exact{IsDecimal(type) ? a.Unscaled(0) : a.Int(0), type.scale};
    if (scale >= type.scale) return a[0];
    if (scale >= 0 && !half_even) return FitDecimal(exact, result);
    const auto rounded = Decimal::ParseRounded(Digits::Of(exact).Rounded(scale, half_even).Scientific(), result.scale);
    if (IsDecimal(type) || !rounded) return FitDecimal(rounded, result);
    return WrapAround(static_cast<int64_t>(rounded->unscaled), type);
  });
}

Typed FloorOrCeiling(Call& call) {
  const Type& type = call.type(0);
  const bool up = call.name() != "floor";
  if (type.IsIntegral()) return Retyped(call.args[0], TypeId::kLong);
  if (type.IsFloating()) {
    return call.Strict(TypeId::kLong, [up](const Args& a) {
      return IntCell(SaturatedLong(up ? std::ceil(a.Real(0)) : std::floor(a.Real(0))));
    });
  }
  const Type result = type.scale == 0 ? type : BoundedDecimal(type.precision - type.scale + 1, 0);
  return call.Strict(result, [up, unit = PowerOfTen(type.scale)](const Args& a) {
    const Int128 rest = a.Unscaled(0) % unit;
    return Cell((a.Unscaled(0) / unit) + (up && rest > 0 ? 1 : 0) - (!up && rest < 0 ? 1 : 0));
  });
}

Translator OnDouble(double (*function)(double)) {
  return [function](Call& call) {
    return call.Strict(TypeId::kDouble, [function](const Args& a) { return Cell(function(a.Real(0))); });
  };
}

/// With two arguments, the first is the base.
Translator Logarithm(double (*function)(double)) {
  return [function](Call& call) {
    return call.Strict(TypeId::kDouble, [function](const Args& a) -> Cell {
      if (a.Real(0) <= 0 || a.Real(a.size() - 1) <= 0) return {};
      return a.size() == 1 ? function(a.Real(0)) : function(a.Real(1)) / function(a.Real(0));
    });
  };
}

/// Java differs from C for a base of 1 or -1.
Cell Power(const Args& a) {
  return std::abs(a.Real(0)) == 1 && !std::isfinite(a.Real(1)) ? std::nan("") : std::pow(a.Real(0), a.Real(1));
}

double Sign(double x) { return x == 0 || std::isnan(x) ? x : std::copysign(1.0, x); }

}  // namespace

Functions NumberFunctions() {
  return {
      {"round, bround", "number, int=0", Round},
      {"floor, ceil, ceiling", "number", FloorOrCeiling},
      {"sign, signum", "double", OnDouble(Sign)},
      {"sqrt", "double", OnDouble([](double x) { return std::sqrt(x); })},
      {"exp", "double", OnDouble([](double x) { return std::exp(x); })},
      {"pow, power", "double, double", Native(TypeId::kDouble, Power)},
      {"ln", "double", Logarithm([](double x) { return std::log(x); })},
      {"log", "double, double?", Logarithm([](double x) { return std::log(x); })},
      {"log2", "double", Logarithm([](double x) { return std::log(x) / std::numbers::ln2; })},
      {"log10", "double", Logarithm([](double x) { return std::log10(x); })},
  };
}

}  // namespace assay::sparksql
