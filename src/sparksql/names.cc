#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "base/suggest.h"
#include "base/text.h"
#include "sparksql/functions/families.h"
#include "sparksql/scope.h"

namespace assay::sparksql {
namespace {

/// Null if none matches. The same value under the same name twice is no ambiguity.
template <typename Matches>
const Attribute* OnlyMatch(std::span<const Attribute> columns, const Place& place, Matches matches) {
  const Attribute* found = nullptr;
  for (const Attribute& column : columns) {
    if (!matches(column)) continue;
    if (found != nullptr && found->value.sql != column.value.sql) {
      const auto table = [](const Attribute& a) { return a.origin.empty() ? a.qualifier : a.origin; };
      const std::string qualifier = found->qualifier != column.qualifier ? column.qualifier : table(column);
      throw SqlMistake(place, fmt::format("the column \"{}\" is ambiguous", column.name),
                       qualifier.empty() ? "" : fmt::format("say which is meant, as in {}.{}", qualifier, column.name));
    }
    found = &column;
  }
  return found;
}

}  // namespace

std::optional<Typed> Scope::ResolveAmong(std::span<const Attribute> columns, const Expr& column) const {
  const std::vector<std::string>& parts = column.parts;
  const auto qualified_by = [&](std::string Attribute::* table) -> const Attribute* {
    if (parts.size() < 2) return nullptr;
    return OnlyMatch(columns, column.place, [&](const Attribute& a) {
      return translator_->SameName(a.*table, parts[0]) && translator_->SameName(a.name, parts[1]);
    });
  };
  size_t used = 2;
  const Attribute* found = qualified_by(&Attribute::qualifier);
  if (found == nullptr) {
    found = OnlyMatch(columns, column.place,
                      [&](const Attribute& a) { return !a.hidden && translator_->SameName(a.name, parts[0]); });
    used = found != nullptr ? 1 : 2;
  }
  if (found == nullptr) return std::nullopt;
  Typed value = InMicroseconds(emitter(), found->value);
  for (; used < parts.size(); ++used) value = MemberOf(emitter(), value, parts[used], column.place);
  value.literal = false;
  return value;
}

std::optional<Typed> Scope::Resolve(const Expr& column) const {
  std::optional<Typed> value;
  for (const Attribute& parameter : std::views::reverse(parameters_)) {
    if (!value) value = ResolveAmong({&parameter, 1}, column);
  }
  if (!value && aliases_first_) value = ResolveAmong(*aliases_, column);
  if (!value) value = ResolveAmong(input_->columns, column);
  if (!value && aliases_ != nullptr) value = ResolveAmong(*aliases_, column);
  return !value && outer_ != nullptr ? outer_->Resolve(column) : value;
}

Typed Scope::Column(const Expr& column) {
  if (std::optional<Typed> value = Resolve(column)) return *value;
  std::vector<Attribute> by_origin = input_->columns;
  for (Attribute& attribute : by_origin) attribute.qualifier = attribute.origin;
  if (std::optional<Typed> value = ResolveAmong(by_origin, column)) return *value;
  const std::string name = fmt::to_string(fmt::join(column.parts, "."));
  if (EqualsIgnoreCase(name, "current_date") || EqualsIgnoreCase(name, "current_timestamp")) {
    return TranslateCall({.kind = Expr::Kind::kCall, .place = column.place, .name = LowerAscii(name)}, false);
  }
  UnknownColumn(name, column.place);
}

void Scope::UnknownColumn(const std::string& name, const Place& place) const {
  const bool qualified = name.find('.') != std::string::npos;
  std::vector<std::string> known;
  for (const Attribute& column : input_->columns) {
    if (qualified || !column.hidden) {
      known.push_back(qualified && !column.qualifier.empty() ? column.qualifier + "." + column.name : column.name);
    }
  }
  throw SqlMistake(place, fmt::format("unknown column \"{}\"", name), known.empty() ? "" : Suggest(name, known));
}

Attribute Scope::Find(const Identifier& name) const {
  const Attribute* found = OnlyMatch(input_->columns, name.place, [&](const Attribute& column) {
    return !column.hidden && translator_->SameName(column.name, name.text);
  });
  if (found == nullptr) UnknownColumn(name.text, name.place);
  return *found;
}

std::vector<Attribute> Scope::Expand(const Expr& star) const {
  if (star.parts.empty()) return VisibleColumns(*input_);
  std::vector<Attribute> columns;
  for (std::string Attribute::* table : {&Attribute::qualifier, &Attribute::origin}) {
    std::ranges::copy_if(input_->columns, std::back_inserter(columns), [&](const Attribute& column) {
      return star.parts.size() == 1 && translator_->SameName(column.*table, star.parts[0]);
    });
    for (Attribute& column : columns) column.hidden = false;
    if (!columns.empty()) return columns;
  }
  const std::optional<Typed> value = Resolve(star);
  if (!value || value->type.id != TypeId::kStruct) {
    throw SqlMistake(star.place, fmt::format("\"{}\" is neither a table nor a struct", fmt::join(star.parts, ".")));
  }
  for (const Field& field : value->type.children)
    columns.push_back({field.name, FieldOf(emitter(), *value, columns.size())});
  return columns;
}

}  // namespace assay::sparksql
