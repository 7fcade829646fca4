#include "sparksql/cast.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "column/from_text.h"
#include "column/to_text.h"

namespace assay::sparksql {
namespace {

constexpr double kLongLimit = 0x1p63;

Cell FitInteger(Int128 value, const Type& to, CastMode mode) {
  const int64_t wrapped = WrapAround(static_cast<int64_t>(value), to);
  return mode == CastMode::kTry && wrapped != value ? Cell() : wrapped;
}

Cell FitReal(double value, const Type& to) { return to.id == TypeId::kFloat ? static_cast<float>(value) : value; }

Cell TextToBoolean(std::string_view text) {
  const std::string word = LowerAscii(TrimAll(text));
  if (word == "t" || word == "true" || word == "y" || word == "yes" || word == "1") return BoolCell(true);
  if (word == "f" || word == "false" || word == "n" || word == "no" || word == "0") return BoolCell(false);
  return {};
}

Compute FromString(const Type& to, const TimeZone& zone, CastMode mode) {
  if (to.IsIntegral()) {
    return [=](const Args& a) {
      const std::optional<int64_t> value = TextToInteger(a.Text(0));
      if (mode == CastMode::kTry && a.Text(0).find('.') != std::string_view::npos) return Cell();
      return value && to.Holds(*value) ? Cell(*value) : Cell();
    };
  }
  if (IsBoolean(to)) return [](const Args& a) { return TextToBoolean(a.Text(0)); };
  switch (to.id) {
    case TypeId::kBinary:
      return [](const Args& a) { return a[0]; };
    case TypeId::kFloat:
      return [](const Args& a) { return CellOrNull(TextToFloat(a.Text(0))); };
    case TypeId::kDouble:
      return [](const Args& a) { return CellOrNull(TextToDouble(a.Text(0))); };
    case TypeId::kDecimal:
      return [=](const Args& a) { return FitDecimal(Decimal::ParseRounded(Trim(a.Text(0)), to.scale), to); };
    case TypeId::kDate:
      return [](const Args& a) { return CellOrNull(TextToDate(a.Text(0))); };
    case TypeId::kTimestamp:
      return [=](const Args& a) { return CellOrNull(TextToTimestamp(a.Text(0), zone)); };
    default:
      return nullptr;
  }
}

/// Booleans count as integers.
Compute FromInteger(const Type& to, CastMode mode) {
  if (to.IsIntegral()) return [=](const Args& a) { return FitInteger(a.Int(0), to, mode); };
  if (IsBoolean(to)) return [](const Args& a) { return BoolCell(a.Int(0) != 0); };
  if (to.id == TypeId::kFloat) return [](const Args& a) { return Cell(double{static_cast<float>(a.Int(0))}); };
  if (to.id == TypeId::kDouble) return [](const Args& a) { return Cell(static_cast<double>(a.Int(0))); };
  if (IsDecimal(to)) return [=](const Args& a) { return FitDecimal(Decimal{a.Int(0), 0}, to); };
  if (to.id != TypeId::kTimestamp) return nullptr;
  return [](const Args& a) {
    return IntCell(static_cast<int64_t>(std::clamp<Int128>(Int128{a.Int(0)} * kMicrosPerSecond, INT64_MIN, INT64_MAX)));
  };
}

Cell RealToInteger(double value, const Type& to, CastMode mode) {
  const int64_t whole = SaturatedLong(value);
  if (mode == CastMode::kTry) return std::abs(value) <= kLongLimit && to.Holds(whole) ? Cell(whole) : Cell();
  return to.id == TypeId::kLong ? whole : WrapAround(std::clamp<int64_t>(whole, INT32_MIN, INT32_MAX), to);
}

/// By way of its shortest digits, so that 1.005 rounds up.
Cell RealToDecimal(double value, const Type& to) {
  return std::isfinite(value) ? FitDecimal(Decimal::ParseRounded(fmt::to_string(value), to.scale), to) : Cell();
}

Compute FromReal(const Type& to, CastMode mode) {
  if (to.IsIntegral()) return [=](const Args& a) { return RealToInteger(a.Real(0), to, mode); };
  if (IsBoolean(to)) return [](const Args& a) { return BoolCell(a.Real(0) != 0); };
  if (to.IsFloating()) return [=](const Args& a) { return FitReal(a.Real(0), to); };
  if (IsDecimal(to)) return [=](const Args& a) { return RealToDecimal(a.Real(0), to); };
  if (to.id != TypeId::kTimestamp) return nullptr;
  return [=](const Args& a) {
    return std::isfinite(a.Real(0)) ? RealToInteger(a.Real(0) * kMicrosPerSecond, TypeId::kLong, mode) : Cell();
  };
}

Compute FromDecimal(int scale, const Type& to, CastMode mode) {
  const auto read = [scale](const Args& a) { return Decimal{a.Unscaled(0), scale}; };
  if (to.IsIntegral()) return [=](const Args& a) { return FitInteger(a.Unscaled(0) / PowerOfTen(scale), to, mode); };
  if (IsBoolean(to)) return [](const Args& a) { return BoolCell(a.Unscaled(0) != 0); };
  if (to.id == TypeId::kFloat) return [=](const Args& a) { return CellOrNull(TextToFloat(read(a).ToString())); };
  if (to.id == TypeId::kDouble) return [=](const Args& a) { return Cell(read(a).ToDouble()); };
  if (IsDecimal(to)) return [=](const Args& a) { return FitDecimal(read(a), to); };
  if (to.id != TypeId::kTimestamp) return nullptr;
  return [=](const Args& a) {
    if (scale >= 6) return IntCell(static_cast<int64_t>(a.Unscaled(0) / PowerOfTen(scale - 6)));
    return IntCell(static_cast<int64_t>(static_cast<UInt128>(a.Unscaled(0)) * PowerOfTen(6 - scale)));
  };
}

Compute FromTimestamp(const Type& from, const Type& to, const TimeZone& zone, CastMode mode) {
  const auto ticks = static_cast<int64_t>(PowerOfTen(from.scale - 6));
  const auto micros = [ticks](const Args& a) { return FloorDiv(a.Int(0), ticks); };
  const auto seconds = [=](const Args& a) { return static_cast<double>(micros(a)) / kMicrosPerSecond; };
  if (to.id == TypeId::kTimestamp) return [=](const Args& a) { return IntCell(micros(a)); };
  if (to.id == TypeId::kDate) {
    return [=](const Args& a) { return IntCell(FloorDiv(zone.ToLocal(micros(a)), kMicrosPerDay)); };
  }
  if (to.IsIntegral())
    return [=](const Args& a) { return FitInteger(FloorDiv(micros(a), kMicrosPerSecond), to, mode); };
  if (to.IsFloating()) return [=](const Args& a) { return FitReal(seconds(a), to); };
  if (IsDecimal(to)) return [=](const Args& a) { return RealToDecimal(seconds(a), to); };
  if (IsBoolean(to) && mode != CastMode::kTry) return [](const Args& a) { return BoolCell(a.Int(0) != 0); };
  return nullptr;
}

Compute FromDate(const Type& to, const TimeZone& zone, CastMode mode) {
  if ((to.IsNumeric() || IsBoolean(to)) && mode != CastMode::kTry) return [](const Args&) { return Cell(); };
  if (to.id != TypeId::kTimestamp) return nullptr;
  return [=](const Args& a) {
    int64_t local = 0;
    if (__builtin_mul_overflow(a.Int(0), kMicrosPerDay, &local))
      throw BadValue("a date is too far off for a timestamp");
    return IntCell(zone.FromLocal(local));
  };
}

Compute FromInterval(const Type& from, const Type& to) {
  if (IsInterval(to) && IsMonths(from) == IsMonths(to)) return [](const Args& a) { return a[0]; };
  if (!to.IsIntegral()) return nullptr;
  return [to, unit = UnitOf(from)](const Args& a) {
    if (!to.Holds(a.Int(0) / unit)) throw BadValue("an interval is too long for the type {}", to.ToString());
    return IntCell(a.Int(0) / unit);
  };
}

Compute FromNested(const Type& from, const Type& to, const TimeZone& zone, CastMode mode) {
  if (from.id != to.id || from.children.size() != to.children.size()) return nullptr;
  std::vector<Compute> casts;
  for (size_t i = 0; i < from.children.size(); ++i) {
    if (!casts.emplace_back(CastFunction(from.children[i].type, to.children[i].type, zone, mode))) return nullptr;
  }
  return [casts](const Args& a) {
    std::string packed;
    std::string scratch;
    size_t i = 0;
    for (const Cell& child : a.Items(0)) {
      const Compute& cast = casts[i++ % casts.size()];
      Pack(IsNull(child) ? child : cast(Args({&child, 1}, scratch)), packed);
    }
    return a.Keep(std::move(packed));
  };
}

/// SQL for the casts that cannot fail or round, or else nothing.
std::optional<Typed> PlainCast(const Typed& value, const Type& to) {
  const Type& from = value.type;
  const bool widens = (from.IsIntegral() && to.IsIntegral()) || (from.IsFloating() && to.IsFloating());
  if (widens && from.id <= to.id) return Retyped(value, to);
  const bool counts = from.IsIntegral() || IsBoolean(from);
  if ((counts && to.id == TypeId::kDouble) || (IsBoolean(from) && to.IsIntegral()) ||
      (from.IsIntegral() && IsString(to))) {
    return Plain(to, fmt::format("{}::{}", value.sql, CarrierName(to)));
  }
  constexpr int kDigitsOfDouble = 15;
  if (IsDecimal(from) && to.id == TypeId::kDouble && from.precision <= kDigitsOfDouble) {
    return Plain(to, fmt::format("{}::DOUBLE / 1e{}", value.sql, from.scale));
  }
  if (!IsDecimal(to) || (!from.IsIntegral() && !IsDecimal(from))) return std::nullopt;
  const Type exact = AsDecimal(from);
  if (to.scale < exact.scale || to.precision - to.scale < exact.precision - exact.scale) return std::nullopt;
  if (to.scale == exact.scale && IsDecimal(from) && CarrierOf(from) == CarrierOf(to)) return Retyped(value, to);
  return Plain(
      to, fmt::format("{}::{} * {}", value.sql, CarrierName(to), Constant(to, PowerOfTen(to.scale - exact.scale)).sql));
}

}  // namespace

int64_t WrapAround(int64_t value, const Type& type) {
  const int spare = 64 - type.Bits();
  return static_cast<int64_t>(static_cast<uint64_t>(value) << spare) >> spare;
}

int64_t SaturatedLong(double value) {
  if (std::isnan(value)) return 0;
  if (std::abs(value) >= kLongLimit) return value < 0 ? INT64_MIN : INT64_MAX;
  return static_cast<int64_t>(value);
}

Cell FitDecimal(const std::optional<Decimal>& value, const Type& type) {
  const std::optional<Decimal> rounded = value ? value->Rescaled(type.scale) : std::nullopt;
  return rounded && rounded->FitsPrecision(type.precision) ? Cell(rounded->unscaled) : Cell();
}

Compute CastFunction(const Type& from, const Type& to, const TimeZone& zone, CastMode mode) {
  if (from == to || IsVoid(from)) return [](const Args& a) { return a[0]; };
  if (IsInterval(from)) return FromInterval(from, to);
  if (IsString(to) && !Contains(from, IsInterval)) {
    return [=](const Args& a) { return a.Keep(ToText(from, a[0], zone)); };
  }
  if (IsString(from)) return FromString(to, zone, mode);
  if (IsBoolean(from) && to.id == TypeId::kTimestamp) return nullptr;
  if (from.IsIntegral() || IsBoolean(from)) return FromInteger(to, mode);
  if (from.IsFloating()) return FromReal(to, mode);
  if (IsDecimal(from)) return FromDecimal(from.scale, to, mode);
  if (from.id == TypeId::kTimestamp) return FromTimestamp(from, to, zone, mode);
  if (from.id == TypeId::kDate) return FromDate(to, zone, mode);
  return from.IsNested() ? FromNested(from, to, zone, mode) : nullptr;
}

Typed Cast(Emitter& emitter, const Typed& value, const Type& to, const Place& place, CastMode mode) {
  if (value.type == to) return value;
  if (IsVoid(value.type)) return Constant(to, {});
  if (to.id == TypeId::kDouble && !value.unrounded.empty()) return Plain(to, value.unrounded + "::DOUBLE");
  if (std::optional<Typed> plain = value.constant ? std::nullopt : PlainCast(value, to)) return *plain;
  Compute cast = CastFunction(value.type, to, emitter.options().zone, mode);
  if (!cast) Unsupported(place, fmt::format("a cast from {} to {}", NameOf(value.type), NameOf(to)));
  Typed result = emitter.Native(mode == CastMode::kTry ? "try_cast" : "cast", to, value, std::move(cast));
  if (value.type.IsIntegral() && to.id == TypeId::kFloat && !value.constant) result.unrounded = value.sql;
  return result;
}

bool CastsImplicitly(const Type& from, const Type& to) {
  if (from == to || IsVoid(from)) return true;
  if (from.id == TypeId::kArray && to.id == TypeId::kArray) return CastsImplicitly(ElementOf(from), ElementOf(to));
  if (IsString(to)) return !from.IsNested() && !IsInterval(from);
  if (IsString(from)) return to.IsNumeric() || IsTime(to) || to.id == TypeId::kBinary;
  return (from.IsNumeric() && to.IsNumeric()) || (IsTime(from) && IsTime(to));
}

}  // namespace assay::sparksql
