#include <algorithm>

#include "sparksql/functions/families.h"

namespace assay::sparksql {
namespace {

/// Deals the items into rows of `width`, and fills the last with nulls.
Cell PackRows(const Args& a, std::span<const Cell> items, size_t rows, size_t width, bool with_position) {
  std::string packed;
  std::string row;
  for (size_t r = 0; r < rows; ++r) {
    row.clear();
    if (with_position) Pack(static_cast<int64_t>(r), row);
    for (size_t i = r * width; i < (r + 1) * width; ++i) Pack(i < items.size() ? items[i] : Cell(), row);
    Pack(std::string_view(row), packed);
  }
  return a.Keep(std::move(packed));
}

Typed Explode(Call& call) {
  const Type& type = call.type(0);
  if (type.id != TypeId::kArray && type.id != TypeId::kMap) call.Mismatch(0, "an array or a map");
  const bool with_position = call.name().starts_with("pos");
  std::vector<Field> fields = type.children;
  if (type.id == TypeId::kArray) fields[0].name = "col";
  if (with_position) fields.insert(fields.begin(), {"pos", TypeId::kInt});
  return call.Strict(Type::ArrayOf(Type::StructOf(fields)), [=, width = type.children.size()](const Args& a) {
    const std::vector<Cell> items = a.Items(0);
    return PackRows(a, items, items.size() / width, width, with_position);
  });
}

Typed Inline(Call& call) {
  if (ElementOf(call.type(0)).id != TypeId::kStruct) call.Mismatch(0, "an array of structs");
  return call.args[0];
}

Typed Stack(Call& call) {
  if (call.IntAt(0) < 1 || call.IntAt(0) > 1'000'000) call.Fail("the number of rows must be from 1 to a million");
  const auto rows = static_cast<size_t>(call.IntAt(0));
  const size_t width = (call.args.size() + rows - 2) / rows;
  std::vector<Field> fields;
  for (size_t column = 0; column < width; ++column) {
    Type& type = fields.emplace_back(fmt::format("col{}", column), NullType()).type;
    for (size_t i = column + 1; i < call.args.size(); i += width) {
      if (IsVoid(type)) type = call.type(i);
      if (!IsVoid(call.type(i)) && call.type(i) != type) call.Mismatch(i, "of the type " + NameOf(type));
    }
  }
  return call.SeeingNulls(Type::ArrayOf(Type::StructOf(fields)),
                          [=](const Args& a) { return PackRows(a, a.cells().subspan(1), rows, width, false); });
}

}  // namespace

Typed NumberedRows(Emitter& emitter, const Typed& rows, bool outer) {
  Type row = ElementOf(rows.type);
  const std::vector<Cell> nulls(row.children.size());
  std::string empty_row;
  for (const Cell& null : nulls) Pack(null, empty_row);
  row.children.push_back({"", TypeId::kLong});
  const auto number = [=](const Args& a) {
    std::vector<Cell> items = a.Null(0) ? std::vector<Cell>() : a.Items(0);
    if (outer && items.empty()) items.emplace_back();
    std::string packed;
    std::string numbered;
    for (size_t i = 0; i < items.size(); ++i) {
      numbered = IsNull(items[i]) ? empty_row : std::get<std::string_view>(items[i]);
      Pack(static_cast<int64_t>(i), numbered);
      Pack(std::string_view(numbered), packed);
    }
    return a.Keep(std::move(packed));
  };
  return emitter.Native(outer ? "outer rows" : "rows", Type::ArrayOf(row), {&rows, 1}, number,
                        Kernel::Form::kSeesNulls);
}

Functions GeneratorFunctions() {
  constexpr Function::Role kGenerator = Function::Role::kGenerator;
  return {
      {"explode, explode_outer, posexplode, posexplode_outer", "any", Explode, kGenerator},
      {"inline, inline_outer", "array", Inline, kGenerator},
      {"stack", "integer, any, any*", Stack, kGenerator},
  };
}

}  // namespace assay::sparksql
