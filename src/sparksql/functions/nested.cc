#include <algorithm>

#include "base/suggest.h"
#include "sparksql/functions/families.h"
#include "sparksql/ordering.h"

// Making arrays, maps and structs, and taking them apart.
namespace assay::sparksql {
namespace {

Cell PackArguments(const Args& a) { return a.KeepPacked(a.cells()); }

Typed MakeArray(Call& call) {
  if (call.args.empty()) return Constant(Type::ArrayOf(NullType()), std::string_view());
  call.args = Unify(call.emitter, call.args, call.place(), "the elements of an array");
  return call.SeeingNulls(Type::ArrayOf(call.type(0)), PackArguments);
}

Typed MakeMap(Call& call) {
  if (call.args.empty()) return Constant(Type::MapOf(NullType(), NullType()), std::string_view());
  if (call.args.size() % 2 != 0) call.Fail("it takes keys and values in turn");
  for (size_t side = 0; side < 2; ++side) {
    std::vector<Typed> values;
    for (size_t i = side; i < call.args.size(); i += 2) values.push_back(call.args[i]);
    values = Unify(call.emitter, values, call.place(), side == 0 ? "the keys of a map" : "the values of a map");
    for (size_t i = 0; i < values.size(); ++i) call.args[(2 * i) + side] = values[i];
  }
  RequireOrdered(call.type(0), call.place());
  return call.SeeingNulls(Type::MapOf(call.type(0), call.type(1)), [type = call.type(0)](const Args& a) {
    std::vector<Cell> keys;
    for (size_t i = 0; i < a.size(); i += 2) keys.push_back(a[i]);
    if (std::ranges::any_of(keys, IsNull)) throw BadValue("a map cannot have a null key");
    if (DistinctItems(type, keys).size() < keys.size()) throw BadValue("a map cannot have a key twice");
    return PackArguments(a);
  });
}

Typed MakeStruct(Call& call) {
  std::vector<std::string> names;
  for (size_t i = 0; i < call.args.size(); ++i) {
    const Expr& arg = *call.syntax.args[i];
    std::string& name = names.emplace_back(call.syntax.parts[i]);
    if (name.empty() && arg.kind == Expr::Kind::kColumn) name = arg.parts.back();
    if (name.empty()) name = arg.kind == Expr::Kind::kField ? arg.name : fmt::format("col{}", i + 1);
  }
  return StructOf(call.emitter, call.args, names);
}

Typed MakeNamedStruct(Call& call) {
  if (call.args.size() % 2 != 0) call.Fail("it takes names and values in turn");
  std::vector<std::string> names;
  std::vector<Typed> values;
  for (size_t i = 0; i < call.args.size(); i += 2) {
    if (!IsString(call.type(i))) call.Mismatch(i, "a string");
    names.push_back(call.TextAt(i));
    values.push_back(call.args[i + 1]);
  }
  return StructOf(call.emitter, values, names);
}

Typed LookUp(Emitter& emitter, const Typed& map, const Typed& key, const Place& place) {
  const Type& key_type = map.type.children[0].type;
  if (!CastsImplicitly(key.type, key_type)) {
    throw SqlMistake(place, fmt::format("the keys of this map are {}, not {}", NameOf(key_type), NameOf(key.type)));
  }
  const std::vector args = {map, Cast(emitter, key, key_type, place)};
  return emitter.Native("look up", map.type.children[1].type, args, [key_type](const Args& a) {
    const std::vector<Cell> items = a.Items(0);
    for (size_t i = 0; i < items.size(); i += 2) {
      if (std::is_eq(CompareCells(key_type, items[i], a[1]))) return items[i + 1];
    }
    return Cell();
  });
}

Cell ItemAt(const std::vector<Cell>& items, int64_t index) {
  return index >= 0 && index < std::ssize(items) ? items[index] : Cell();
}

Typed Subscript(Call& call) {
  if (call.type(0).id == TypeId::kMap) return LookUp(call.emitter, call.args[0], call.args[1], call.place());
  if (IsString(call.type(1))) return MemberOf(call.emitter, call.args[0], call.TextAt(1), call.place());
  if (call.type(0).id != TypeId::kArray) call.Mismatch(0, "an array or a map");
  if (!call.type(1).IsIntegral() && !IsVoid(call.type(1))) call.Mismatch(1, "an integer");
  call.Coerce(1, TypeId::kInt);
  return call.Strict(ElementOf(call.type(0)), [](const Args& a) { return ItemAt(a.Items(0), a.Int(1)); });
}

Typed ElementAt(Call& call) {
  if (call.type(0).id == TypeId::kMap) {
    const Type& map = call.type(0);
    const std::optional<Type> key = CommonType(std::vector{map.children[0].type, call.type(1)}, false);
    if (!key) call.Mismatch(1, "of the type " + NameOf(map.children[0].type));
    return LookUp(call.emitter, call.CastTo(call.args[0], Type::MapOf(*key, map.children[1].type)), call.args[1],
                  call.place());
  }
  if (call.type(0).id != TypeId::kArray) call.Mismatch(0, "an array or a map");
  if (!call.type(1).IsIntegral() || call.type(1).id == TypeId::kLong) call.Mismatch(1, "an int");
  if (call.args[1].constant && call.args[1].value() == IntCell(0)) call.Fail("it counts from 1");
  return call.Strict(ElementOf(call.type(0)), [](const Args& a) {
    if (a.Int(1) == 0) throw BadValue("element_at counts from 1, but was given 0");
    const std::vector<Cell> items = a.Items(0);
    return ItemAt(items, a.Int(1) + (a.Int(1) > 0 ? -1 : std::ssize(items)));
  });
}

Typed Size(Call& call) {
  const bool is_map = call.type(0).id == TypeId::kMap;
  if (!is_map && call.type(0).id != TypeId::kArray && !IsVoid(call.type(0))) call.Mismatch(0, "an array or a map");
  return call.SeeingNulls(TypeId::kInt, [is_map](const Args& a) {
    return IntCell(a.Null(0) ? -1 : std::ssize(a.Items(0)) / (is_map ? 2 : 1));
  });
}

Translator SideOfMap(size_t side) {
  return [side](Call& call) {
    if (call.type(0).id != TypeId::kMap) call.Mismatch(0, "a map");
    return call.Strict(Type::ArrayOf(call.type(0).children[side].type), [side](const Args& a) {
      const std::vector<Cell> items = a.Items(0);
      std::string packed;
      for (size_t i = side; i < items.size(); i += 2) Pack(items[i], packed);
      return a.Keep(std::move(packed));
    });
  };
}

}  // namespace

Typed StructOf(Emitter& emitter, std::span<const Typed> values, std::span<const std::string> names) {
  std::vector<Field> fields;
  fields.reserve(values.size());
  for (size_t i = 0; i < values.size(); ++i) fields.push_back({names[i], values[i].type});
  return emitter.Native("struct", Type::StructOf(std::move(fields)), values, PackArguments, Kernel::Form::kSeesNulls);
}

Typed FieldOf(Emitter& emitter, const Typed& value, size_t field) {
  const std::string label = fmt::format("field {}", field);
  if (value.type.id == TypeId::kStruct) {
    return emitter.Native(label, value.type.children[field].type, value,
                          [field](const Args& a) { return a.Items(0)[field]; });
  }
  return emitter.Native(label, Type::ArrayOf(ElementOf(value.type).children[field].type), value,
                        [field](const Args& a) {
                          std::vector<Cell> items = a.Items(0);
                          for (Cell& item : items) {
                            if (!IsNull(item)) item = Unpack(std::get<std::string_view>(item))[field];
                          }
                          return a.KeepPacked(items);
                        });
}

Typed MemberOf(Emitter& emitter, const Typed& value, const std::string& name, const Place& place) {
  if (value.type.id == TypeId::kMap)
    return LookUp(emitter, value, Constant(TypeId::kString, std::string_view(name)), place);
  const Type& owner = value.type.id == TypeId::kArray ? ElementOf(value.type) : value.type;
  if (owner.id != TypeId::kStruct) {
    throw SqlMistake(place, fmt::format("a value of the type {} has no field \"{}\"", NameOf(value.type), name));
  }
  const std::vector<size_t> found = FindFields(owner.children, name, emitter.options().case_sensitive);
  if (found.size() == 1) return FieldOf(emitter, value, found[0]);
  if (!found.empty()) throw SqlMistake(place, fmt::format("the field \"{}\" is ambiguous", name));
  throw SqlMistake(place, fmt::format("there is no field \"{}\"", name), Suggest(name, FieldNames(owner.children)));
}

Functions NestedFunctions() {
  return {
      {"array", "any*", MakeArray},        {"map", "any*", MakeMap},
      {"struct", "any, any*", MakeStruct}, {"named_struct", "any, any, any*", MakeNamedStruct},
      {"[]", "any, any", Subscript},       {"element_at", "any, any", ElementAt},
      {"size, cardinality", "any", Size},  {"map_keys", "any", SideOfMap(0)},
      {"map_values", "any", SideOfMap(1)},
  };
}

}  // namespace assay::sparksql
