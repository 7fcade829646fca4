#include "column/type.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/decimal.h"
#include "base/error.h"
#include "base/suggest.h"
#include "base/text.h"
#include "base/unicode.h"

namespace assay {
namespace {

/// In the order of TypeId. The first of each is the one that Spark prints.
constexpr auto kNames = std::to_array<std::string_view>(
    {"boolean bool", "tinyint byte", "smallint short", "int integer", "bigint long", "float real", "double",
     "decimal numeric dec", "string varchar char text", "binary", "date", "timestamp", "array", "map", "struct"});

class TypeParser {
 public:
  explicit TypeParser(std::string_view text) : whole_(text), rest_(text) {}

  Type Whole() {
    Type type = Next(0);
    if (!Trim(rest_).empty()) Fail();
    return type;
  }

 private:
  [[noreturn]] void Fail() const { throw BadValue("\"{}\" is not a type", whole_); }

  bool Take(char c) {
    rest_ = TrimLeft(rest_);
    return rest_.starts_with(c) && (rest_.remove_prefix(1), true);
  }
  void Expect(char c) {
    if (!Take(c)) Fail();
  }
  std::string Word() {
    const bool quoted = Take('`');
    const std::string word(rest_.substr(0, rest_.find_first_of(quoted ? "`" : " \t\r\n:,<>()")));
    rest_.remove_prefix(word.size());
    if (quoted) Expect('`');
    return word;
  }
  int Size() { return static_cast<int>(std::clamp<int64_t>(ParseInt(Word()).value_or(-1), -1, INT32_MAX)); }

  TypeId Id() {
    const std::string word = LowerAscii(Word());
    std::vector<std::string> all;
    for (size_t i = 0; i < kNames.size(); ++i) {
      for (const std::string& name : SplitAt(kNames[i], ' ')) {
        if (name == word) return static_cast<TypeId>(i);
        all.push_back(name);
      }
    }
    throw BadValue("\"{}\" is not a type; {}", whole_, Suggest(word, all));
  }

  Type Decimal() {
    if (!Take('(')) return Type::DecimalOf(10, 0);
    const int precision = Size();
    const int scale = Take(',') ? Size() : 0;
    Expect(')');
    if (precision < 1 || precision > kMostDecimalDigits || scale < 0 || scale > precision) {
      throw BadValue("\"{}\" needs a precision from 1 to 38, and a scale from 0 to the precision", whole_);
    }
    return Type::DecimalOf(precision, scale);
  }

  Type Next(int depth) {
    constexpr int kDeepest = 64;
    if (depth > kDeepest) Fail();
    const TypeId id = Id();
    if (id == TypeId::kDecimal) return Decimal();
    if (id == TypeId::kString && Take('(') && (Size() < 0 || !Take(')'))) Fail();
    if (id < TypeId::kArray) return id;
    Expect('<');
    std::vector<Field> children;
    do {
      const std::string name = id == TypeId::kStruct ? Word() : "";
      if (id == TypeId::kStruct) Take(':');
      children.push_back({name, Next(depth + 1)});
    } while (Take(','));
    Expect('>');
    if (id == TypeId::kStruct) return Type::StructOf(std::move(children));
    if (children.size() != (id == TypeId::kMap ? 2 : 1)) Fail();
    return id == TypeId::kMap ? Type::MapOf(children[0].type, children[1].type) : Type::ArrayOf(children[0].type);
  }

  std::string_view whole_;
  std::string_view rest_;
};

Type Nested(TypeId id, std::vector<Field> children) {
  Type type(id);
  type.children = std::move(children);
  return type;
}

}  // namespace

Type::Type() = default;
Type::Type(TypeId type_id) : id(type_id), scale(type_id == TypeId::kTimestamp ? 6 : 0) {}

Type Type::DecimalOf(int precision, int scale) {
  Type type(TypeId::kDecimal);
  type.precision = precision;
  type.scale = scale;
  return type;
}

Type Type::Timestamp(int scale) {
  Type type(TypeId::kTimestamp);
  type.scale = scale;
  return type;
}

Type Type::ArrayOf(Type element) { return Nested(TypeId::kArray, {{"element", std::move(element)}}); }
Type Type::MapOf(Type key, Type value) {
  return Nested(TypeId::kMap, {{"key", std::move(key)}, {"value", std::move(value)}});
}
Type Type::StructOf(std::vector<Field> fields) { return Nested(TypeId::kStruct, std::move(fields)); }

Type Type::Parse(std::string_view text) { return TypeParser(text).Whole(); }

Storage Type::storage() const {
  if (IsFloating()) return Storage::kReal;
  if (id == TypeId::kDecimal) return Storage::kDecimal;
  return IsText() || IsNested() ? Storage::kBytes : Storage::kInteger;
}

std::string Type::ToString() const {
  const std::string_view names = kNames[static_cast<size_t>(id)];
  std::string name(names.substr(0, names.find(' ')));
  if (id == TypeId::kDecimal) return fmt::format("{}({},{})", name, precision, scale);
  if (!IsNested()) return name;
  std::vector<std::string> parts;
  parts.reserve(children.size());
  for (const Field& child : children)
    parts.push_back((id == TypeId::kStruct ? child.name + ":" : "") + child.type.ToString());
  return fmt::format("{}<{}>", name, fmt::join(parts, ","));
}

bool Type::operator==(const Type& other) const = default;

std::vector<size_t> FindFields(const Schema& schema, std::string_view name, bool case_sensitive) {
  const bool ascii = IsAscii(name);
  std::vector<size_t> found;
  for (size_t i = 0; i < schema.size(); ++i) {
    const std::string& candidate = schema[i].name;
    if (candidate == name ||
        (!case_sensitive && (ascii ? EqualsIgnoreCase(candidate, name) : ToLower(candidate) == ToLower(name)))) {
      found.push_back(i);
    }
  }
  return found;
}

std::vector<size_t> FieldsOtherThan(const Schema& schema, const std::vector<std::string>& names) {
  std::vector<size_t> others;
  for (size_t i = 0; i < schema.size(); ++i) {
    const auto is_named = [&](const std::string& name) { return EqualsIgnoreCase(schema[i].name, name); };
    if (std::ranges::none_of(names, is_named)) others.push_back(i);
  }
  return others;
}

std::vector<std::string> FieldNames(const Schema& schema) {
  std::vector<std::string> names;
  names.reserve(schema.size());
  for (const Field& field : schema) names.push_back(field.name);
  return names;
}

}  // namespace assay
