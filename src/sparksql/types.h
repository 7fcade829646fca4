#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "base/decimal.h"
#include "column/type.h"

// Spark's rules for types, with ANSI mode off.
namespace assay::sparksql {

/// SQL has three types that no column has. Intervals are held as integers, and only these functions tell them apart.
Type NullType();
/// An interval of months. `unit` is the size of its last field: 1 or 12.
Type MonthsType(int64_t unit = 1);
/// An interval of microseconds. `unit` is the size of its last field, a second at least.
Type DurationType(int64_t unit);
bool IsVoid(const Type& type);
bool IsMonths(const Type& type);
bool IsDuration(const Type& type);
inline bool IsInterval(const Type& type) { return IsMonths(type) || IsDuration(type); }
int64_t UnitOf(const Type& interval);

bool IsBoolean(const Type& type);
inline bool IsString(const Type& type) { return type.id == TypeId::kString; }
inline bool IsDecimal(const Type& type) { return type.id == TypeId::kDecimal; }
inline bool IsTime(const Type& type) { return type.id == TypeId::kDate || type.id == TypeId::kTimestamp; }
inline const Type& ElementOf(const Type& array) { return array.children[0].type; }
/// Whether `test` holds for the type or for any inside it.
bool Contains(const Type& type, bool (*test)(const Type&));

std::string NameOf(const Type& type);
/// The type of a result's column: what is always null counts as text.
Type AsColumnType(Type type);

/// The DuckDB type that holds a value. Dates and timestamps are integers there, decimals are unscaled integers, and
/// nested values are packed bytes, so none of DuckDB's own rules for these can apply by accident.
enum class Carrier : uint8_t { kBoolean, kBigint, kHugeint, kDouble, kVarchar, kBlob };
Carrier CarrierOf(const Type& type);
std::string_view CarrierName(const Type& type);

/// The decimal type that holds every value of an integral or decimal type.
Type AsDecimal(const Type& type);
Type NarrowestDecimal(const Decimal& value);
/// Cuts both numbers to 38.
Type BoundedDecimal(int precision, int scale);
/// Gives up digits after the point, down to six, to keep those before it.
Type AdjustedDecimal(int precision, int scale);

/// The type that values of all these types are cast to when they meet. `to_text` lets any meet a string as a string.
std::optional<Type> CommonType(std::span<const Type> types, bool to_text);

}  // namespace assay::sparksql
