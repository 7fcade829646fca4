#include "sparksql/ordering.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "column/values.h"
#include "sparksql/cast.h"

namespace assay::sparksql {
namespace {

double Canonical(double value) { return std::isnan(value) ? std::nan("") : value + 0.0; }

/// Its order as an integer is Spark's order of doubles.
int64_t RankOf(double value) {
  const auto bits = std::bit_cast<int64_t>(Canonical(value));
  return bits < 0 ? bits ^ INT64_MAX : bits;
}

const Type& ChildType(const Type& nested, size_t i) { return nested.children[i % nested.children.size()].type; }

void AppendOrdered(Int128 value, int bytes, std::string& key) {
  const UInt128 biased = static_cast<UInt128>(value) + (UInt128{1} << ((8 * bytes) - 1));
  for (int byte = bytes - 1; byte >= 0; --byte) key += static_cast<char>(biased >> (8 * byte));
}

/// Bytes that sort as the values do. 0 ends a sequence, 1 is null, and 2 comes before a value.
void AppendSortKey(const Type& type, const Cell& cell, std::string& key) {
  key += IsNull(cell) ? '\1' : '\2';
  if (const auto* integer = std::get_if<int64_t>(&cell)) AppendOrdered(*integer, 8, key);
  if (const auto* real = std::get_if<double>(&cell)) AppendOrdered(RankOf(*real), 8, key);
  if (const auto* unscaled = std::get_if<Int128>(&cell)) AppendOrdered(*unscaled, 16, key);
  const auto* bytes = std::get_if<std::string_view>(&cell);
  if (bytes == nullptr) return;
  if (type.IsNested()) {
    size_t i = 0;
    for (const Cell& child : Unpack(*bytes)) AppendSortKey(ChildType(type, i++), child, key);
  } else {
    for (const char byte : *bytes) key.append({'\2', byte});
  }
  key += '\0';
}

std::string SortKey(const Type& type, const Cell& cell) {
  std::string key;
  AppendSortKey(type, cell, key);
  return key;
}

bool HoldsReals(const Type& type) {
  return Contains(type, [](const Type& part) { return part.IsFloating(); });
}

}  // namespace

std::optional<Type> ComparisonType(const Type& a, const Type& b, bool equality) {
  if (IsString(a) != IsString(b)) {
    const Type& other = IsString(a) ? b : a;
    if (IsDecimal(other)) return Type(TypeId::kDouble);
    if (!IsVoid(other) && !other.IsNested()) return other;
  }
  if (equality && IsBoolean(a) && b.IsNumeric()) return b;
  if (equality && IsBoolean(b) && a.IsNumeric()) return a;
  return CommonType(std::vector{a, b}, false);
}

std::weak_ordering CompareCells(const Type& type, const Cell& a, const Cell& b) {
  if (IsNull(a) || IsNull(b)) return a.index() <=> b.index();
  if (type.IsNested()) return SortKey(type, a) <=> SortKey(type, b);
  if (type.IsText()) return std::get<std::string_view>(a) <=> std::get<std::string_view>(b);
  if (type.IsFloating()) return RankOf(std::get<double>(a)) <=> RankOf(std::get<double>(b));
  return IsDecimal(type) ? std::get<Int128>(a) <=> std::get<Int128>(b) : std::get<int64_t>(a) <=> std::get<int64_t>(b);
}

void RequireOrdered(const Type& type, const Place& place) {
  if (Contains(type, [](const Type& part) { return part.id == TypeId::kMap; })) {
    throw SqlMistake(place, fmt::format("values of the type {} cannot be compared", NameOf(type)));
  }
}

Typed Comparable(Emitter& emitter, const Typed& value, const Place& place) {
  if (!value.type.IsNested()) return value;
  RequireOrdered(value.type, place);
  return emitter.Native("sort key", TypeId::kBinary, value,
                        [type = value.type](const Args& a) { return a.Keep(SortKey(type, a[0])); });
}

Typed Normalized(Emitter& emitter, const Typed& value, const Place& place) {
  RequireOrdered(value.type, place);
  if (value.type.IsFloating()) return Plain(value.type, value.sql + " + 0e0");
  if (!HoldsReals(value.type)) return value;
  return emitter.Native("normalize", value.type, value,
                        [type = value.type](const Args& a) { return a.Keep(NormalizeNested(type, a.Text(0))); });
}

std::vector<Typed> Unify(Emitter& emitter, std::span<const Typed> values, const Place& place, std::string_view what,
                         bool to_text) {
  const std::optional<Type> common = CommonType(TypesOf(values), to_text);
  if (!common) {
    std::vector<std::string> names;
    for (const Typed& value : values) {
      if (std::ranges::find(names, NameOf(value.type)) == names.end()) names.push_back(NameOf(value.type));
    }
    throw SqlMistake(place, fmt::format("{} have no type in common: {}", what, fmt::join(names, ", ")));
  }
  std::vector<Typed> unified;
  unified.reserve(values.size());
  for (const Typed& value : values) unified.push_back(Cast(emitter, value, *common, place));
  return unified;
}

void NarrowLiteralBesideDecimal(Typed& a, Typed& b) {
  for (const auto& [literal, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    if (!literal->literal || !literal->type.IsIntegral() || literal->type.id == TypeId::kByte) continue;
    const Decimal value{std::get<int64_t>(literal->value()), 0};
    if (IsDecimal(other->type)) *literal = Constant(NarrowestDecimal(value), value.unscaled);
  }
}

std::vector<Typed> ComparedSides(Emitter& emitter, bool equality, Typed a, Typed b, const Place& place) {
  NarrowLiteralBesideDecimal(a, b);
  const std::optional<Type> type = ComparisonType(a.type, b.type, equality);
  if (!type) throw SqlMistake(place, fmt::format("cannot compare {} with {}", NameOf(a.type), NameOf(b.type)));
  return {Comparable(emitter, Cast(emitter, a, *type, place), place),
          Comparable(emitter, Cast(emitter, b, *type, place), place)};
}

Typed Compare(Emitter& emitter, std::string_view symbol, Typed a, Typed b, const Place& place) {
  const bool null_safe = symbol == "<=>";
  const std::vector<Typed> sides =
      ComparedSides(emitter, null_safe || symbol == "=", std::move(a), std::move(b), place);
  return Plain(TypeId::kBoolean, JoinSql(sides, fmt::format(" {} ", null_safe ? "IS NOT DISTINCT FROM" : symbol)));
}

}  // namespace assay::sparksql
