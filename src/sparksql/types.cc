#include "sparksql/types.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/time.h"

namespace assay::sparksql {
namespace {

/// A boolean has no use for a precision, so one can stand for each of the extra types.
enum Mark : uint8_t { kNone, kVoid, kMonths, kDuration };

Type Marked(Mark mark, int64_t unit) {
  Type type(TypeId::kBoolean);
  type.precision = mark;
  type.scale = static_cast<int>(unit);
  return type;
}

bool HasMark(const Type& type, Mark mark) { return type.id == TypeId::kBoolean && type.precision == mark; }

std::optional<Type> CommonNumber(const Type& a, const Type& b) {
  if (!IsDecimal(a) && !IsDecimal(b)) return Type(std::max(a.id, b.id));
  if (a.IsFloating() || b.IsFloating()) return Type(TypeId::kDouble);
  const Type x = AsDecimal(a);
  const Type y = AsDecimal(b);
  const int scale = std::max(x.scale, y.scale);
  return BoundedDecimal(std::max(x.precision - x.scale, y.precision - y.scale) + scale, scale);
}

std::optional<Type> CommonOfTwo(const Type& a, const Type& b, bool to_text) {
  if (a == b || IsVoid(b)) return a;
  if (IsVoid(a)) return b;
  if (a.IsNumeric() && b.IsNumeric()) return CommonNumber(a, b);
  if (IsTime(a) && IsTime(b)) return Type(TypeId::kTimestamp);
  if (IsInterval(a) && IsInterval(b) && IsMonths(a) == IsMonths(b)) return UnitOf(a) < UnitOf(b) ? a : b;
  if (IsString(a) || IsString(b)) {
    const Type& other = IsString(a) ? b : a;
    return to_text && (other.IsNumeric() || IsTime(other)) ? std::optional(Type(TypeId::kString)) : std::nullopt;
  }
  if (!a.IsNested() || a.id != b.id || a.children.size() != b.children.size()) return std::nullopt;
  Type common = a;
  for (size_t i = 0; i < a.children.size(); ++i) {
    const std::optional<Type> child = CommonOfTwo(a.children[i].type, b.children[i].type, to_text);
    if (!child || (a.id == TypeId::kStruct && !EqualsIgnoreCase(a.children[i].name, b.children[i].name) &&
                   a.children[i].type != b.children[i].type)) {
      return std::nullopt;
    }
    common.children[i].type = *child;
  }
  return common;
}

}  // namespace

Type NullType() { return Marked(kVoid, 0); }
Type MonthsType(int64_t unit) { return Marked(kMonths, unit); }
Type DurationType(int64_t unit) { return Marked(kDuration, unit / kMicrosPerSecond); }
bool IsVoid(const Type& type) { return HasMark(type, kVoid); }
bool IsMonths(const Type& type) { return HasMark(type, kMonths); }
bool IsDuration(const Type& type) { return HasMark(type, kDuration); }
bool IsBoolean(const Type& type) { return HasMark(type, kNone); }
int64_t UnitOf(const Type& interval) { return interval.scale * (IsMonths(interval) ? 1 : kMicrosPerSecond); }

bool Contains(const Type& type, bool (*test)(const Type&)) {
  return test(type) ||
         std::ranges::any_of(type.children, [&](const Field& child) { return Contains(child.type, test); });
}

std::string NameOf(const Type& type) {
  if (IsInterval(type)) return IsMonths(type) ? "year-month interval" : "day-time interval";
  if (!type.IsNested()) return IsVoid(type) ? "void" : type.ToString();
  const std::string plain = type.ToString();
  std::string name = plain.substr(0, plain.find('<'));
  for (const Field& child : type.children) {
    name += (&child == type.children.data() ? "<" : ",") + (type.id == TypeId::kStruct ? child.name + ":" : "");
    name += NameOf(child.type);
  }
  return name + ">";
}

Type AsColumnType(Type type) {
  for (Field& child : type.children) child.type = AsColumnType(child.type);
  return IsVoid(type) ? Type(TypeId::kString) : type;
}

Carrier CarrierOf(const Type& type) {
  constexpr int kDigitsOfBigint = 18;
  if (IsBoolean(type)) return Carrier::kBoolean;
  if (IsVoid(type)) return Carrier::kVarchar;
  if (type.IsFloating()) return Carrier::kDouble;
  if (IsDecimal(type) && type.precision > kDigitsOfBigint) return Carrier::kHugeint;
  if (type.storage() == Storage::kBytes) return IsString(type) ? Carrier::kVarchar : Carrier::kBlob;
  return Carrier::kBigint;
}

std::string_view CarrierName(const Type& type) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"BOOLEAN", "BIGINT", "HUGEINT", "DOUBLE", "VARCHAR", "BLOB"});
  return kNames[static_cast<size_t>(CarrierOf(type))];
}

Type AsDecimal(const Type& type) {
  if (IsDecimal(type)) return type;
  constexpr std::array kDigits = {3, 5, 10, 20};
  return Type::DecimalOf(kDigits[static_cast<size_t>(type.id) - static_cast<size_t>(TypeId::kByte)], 0);
}

Type NarrowestDecimal(const Decimal& value) {
  int precision = std::max(1, value.scale);
  while (precision < kMostDecimalDigits && !value.FitsPrecision(precision)) ++precision;
  return Type::DecimalOf(precision, value.scale);
}

Type BoundedDecimal(int precision, int scale) {
  return Type::DecimalOf(std::min(precision, kMostDecimalDigits), std::min(scale, kMostDecimalDigits));
}

Type AdjustedDecimal(int precision, int scale) {
  if (precision <= kMostDecimalDigits) return Type::DecimalOf(precision, scale);
  return Type::DecimalOf(kMostDecimalDigits, std::max(kMostDecimalDigits - (precision - scale), std::min(scale, 6)));
}

std::optional<Type> CommonType(std::span<const Type> types, bool to_text) {
  // A string goes first, since a number and a date have nothing in common without it.
  const auto text = std::ranges::find_if(types, [](const Type& type) { return Contains(type, IsString); });
  std::optional<Type> common = text == types.end() ? NullType() : *text;
  for (const Type& type : types) {
    if (common) common = CommonOfTwo(*common, type, to_text);
  }
  return common;
}

}  // namespace assay::sparksql
