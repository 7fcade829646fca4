#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

enum class TypeId : uint8_t {
  kBoolean,
  kByte,
  kShort,
  kInt,
  kLong,
  kFloat,
  kDouble,
  kDecimal,
  kString,
  kBinary,
  kDate,
  kTimestamp,
  kArray,
  kMap,
  kStruct,
};

/// How values are held. Four forms serve all types, so that a loop is written for few of them.
enum class Storage : uint8_t {
  kInteger,  // int64_t: booleans, integers, dates as days and timestamps as fractions of a second since 1970
  kReal,     // double: floats widen without loss
  kDecimal,  // Int128, unscaled
  kBytes,    // std::string_view: strings, binaries, and nested values packed as in cell.h
};

struct Field;

/// A column's type, in Spark's terms.
struct Type {
  TypeId id = TypeId::kString;
  int precision = 0;
  /// Digits after the point: of a decimal, or of a timestamp (6 or 9).
  int scale = 0;
  /// An array's element, a map's key and value, or a struct's fields.
  std::vector<Field> children;

  Type();
  Type(TypeId type_id);
  static Type DecimalOf(int precision, int scale);
  static Type Timestamp(int scale);
  static Type ArrayOf(Type element);
  static Type MapOf(Type key, Type value);
  static Type StructOf(std::vector<Field> fields);

  /// Reads Spark's and Checkita's names, in any case: `long`, `decimal(5, 2)`, `array<int>`. Throws BadValue.
  static Type Parse(std::string_view text);

  Storage storage() const;
  bool IsIntegral() const { return id >= TypeId::kByte && id <= TypeId::kLong; }
  bool IsFloating() const { return id == TypeId::kFloat || id == TypeId::kDouble; }
  bool IsNumeric() const { return id >= TypeId::kByte && id <= TypeId::kDecimal; }
  bool IsText() const { return id == TypeId::kString || id == TypeId::kBinary; }
  bool IsNested() const { return id >= TypeId::kArray; }
  /// The width of an integral type.
  int Bits() const { return 8 << (static_cast<int>(id) - static_cast<int>(TypeId::kByte)); }
  /// Whether an integral type has room for `value`.
  bool Holds(int64_t value) const { return id == TypeId::kLong || (value >> (Bits() - 1)) == (value >> 63); }
  /// Spark's name: `bigint`, `decimal(5,2)`.
  std::string ToString() const;

  bool operator==(const Type& other) const;
};

struct Field {
  std::string name;
  Type type;

  bool operator==(const Field&) const = default;
};

using Schema = std::vector<Field>;

/// The positions of the fields called `name`.
std::vector<size_t> FindFields(const Schema& schema, std::string_view name, bool case_sensitive);
/// The positions of the fields with none of these names, in any case.
std::vector<size_t> FieldsOtherThan(const Schema& schema, const std::vector<std::string>& names);
std::vector<std::string> FieldNames(const Schema& schema);

}  // namespace assay
