#include "source/lines/json_types.h"

#include <arrow/util/base64.h>

#include "base/text.h"
#include "column/from_text.h"
#include "source/delimited/field_types.h"

namespace assay {
namespace {

using Kind = JsonTree::Kind;
using Node = JsonTree::Node;

Cell NestedToCell(const Node& node, const Type& type, const TextOptions& options, Arena& arena, bool& fits) {
  if (node.kind != (type.id == TypeId::kArray ? Kind::kArray : Kind::kObject)) return {};
  std::vector<Cell> cells(type.id == TypeId::kStruct ? type.children.size() : 0);
  node.ForEachChild([&](const Node& child) {
    if (type.id == TypeId::kMap) cells.push_back(ParseField(child.key, type.children[0].type, options));
    if (type.id != TypeId::kStruct) {
      cells.push_back(JsonToCell(child, type.children.back().type, options, arena, fits));
    } else if (const auto field = std::ranges::find(type.children, child.key, &Field::name);
               field != type.children.end()) {
      cells[field - type.children.begin()] = JsonToCell(child, field->type, options, arena, fits);
    }
  });
  std::string packed;
  for (const Cell& cell : cells) Pack(cell, packed);
  return arena.Copy(packed);
}

Cell ScalarToCell(const Node& node, const Type& type, const TextOptions& options, Arena& arena) {
  const bool is_number = node.kind == Kind::kInteger || node.kind == Kind::kReal;
  const bool is_string = node.kind == Kind::kString;
  switch (type.id) {
    case TypeId::kString:
      return node.kind <= Kind::kString ? node.text : arena.Copy(JsonTree::ToJson(node));
    case TypeId::kBinary: {
      const arrow::Result<std::string> bytes = arrow::util::base64_decode(node.text);
      return is_string && bytes.ok() ? Cell(arena.Copy(*bytes)) : Cell();
    }
    case TypeId::kBoolean:
      return node.kind == Kind::kBoolean ? Cell(int64_t{node.text == "true" ? 1 : 0}) : Cell();
    case TypeId::kFloat:
    case TypeId::kDouble:
      return is_number || (is_string && (node.text == "NaN" || node.text.ends_with("Infinity")))
                 ? ParseField(node.text, type, options)
                 : Cell();
    case TypeId::kTimestamp:
      if (const int64_t seconds = ParseInt(node.text).value_or(INT64_MAX);
          is_number && std::abs(seconds / kSecondsPerDay) < kFarthestYear * 365) {
        return seconds * kMicrosPerSecond;
      }
      [[fallthrough]];
    case TypeId::kDate:
      return is_string ? ParseField(node.text, type, options) : Cell();
    default:
      return is_number || (is_string && type.id == TypeId::kDecimal) ? ParseField(node.text, type, options) : Cell();
  }
}

}  // namespace

void JsonTypeGuess::Widen(Kind kind) {
  if (kind == kind_ || kind == Kind::kNull) return;
  const bool numbers = std::min(kind, kind_) == Kind::kInteger && std::max(kind, kind_) == Kind::kReal;
  kind_ = kind_ == Kind::kNull ? kind : (numbers ? Kind::kReal : Kind::kString);
}

void JsonTypeGuess::See(const Node& node) {
  constexpr size_t kSafeDigits = 18;
  const bool is_integer = node.kind == Kind::kInteger;
  Widen(is_integer && node.text.size() > kMostDecimalDigits ? Kind::kReal : node.kind);
  if (is_integer && node.text.size() > kSafeDigits && !ParseInt(node.text)) beyond_long_ = true;
  if (kind_ < Kind::kArray) return;
  node.ForEachChild([&](const Node& child) {
    auto known = children_.find(child.key);
    if (known == children_.end()) known = children_.emplace(child.key, JsonTypeGuess()).first;
    known->second.See(child);
  });
}

void JsonTypeGuess::Merge(const JsonTypeGuess& other) {
  Widen(other.kind_);
  beyond_long_ = beyond_long_ || other.beyond_long_;
  for (const auto& [name, child] : other.children_) children_[name].Merge(child);
}

Type JsonTypeGuess::type() const {
  switch (kind_) {
    case Kind::kBoolean:
      return TypeId::kBoolean;
    case Kind::kInteger:
      return beyond_long_ ? Type::DecimalOf(kMostDecimalDigits, 0) : TypeId::kLong;
    case Kind::kReal:
      return TypeId::kDouble;
    case Kind::kArray:
      return Type::ArrayOf(children_.empty() ? Type() : children_.begin()->second.type());
    case Kind::kObject: {
      Schema fields;
      for (const auto& [name, child] : children_) fields.push_back({name, child.type()});
      return Type::StructOf(std::move(fields));
    }
    default:
      return TypeId::kString;
  }
}

Cell JsonToCell(const Node& node, const Type& type, const TextOptions& options, Arena& arena, bool& fits) {
  if (node.kind == Kind::kNull) return {};
  const Cell cell =
      type.IsNested() ? NestedToCell(node, type, options, arena, fits) : ScalarToCell(node, type, options, arena);
  fits = fits && !IsNull(cell);
  return cell;
}

}  // namespace assay
