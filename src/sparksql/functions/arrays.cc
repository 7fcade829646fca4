#include <algorithm>
#include <set>

#include "sparksql/functions/families.h"
#include "sparksql/ordering.h"

namespace assay::sparksql {
namespace {

struct Less {
  Type type;
  bool operator()(const Cell& a, const Cell& b) const { return std::is_lt(CompareCells(type, a, b)); }
};

Less OrderOf(const Call& call) {
  RequireOrdered(call.type(0), call.place());
  return {ElementOf(call.type(0))};
}

/// `answer` is given the items, and the position of the first that equals the second argument, or -1.
Translator Search(Type result, Cell (*answer)(const std::vector<Cell>&, int64_t)) {
  return [result = std::move(result), answer](Call& call) {
    const std::optional<Type> type = CommonType(std::vector{ElementOf(call.type(0)), call.type(1)}, false);
    if (!type) call.Mismatch(1, "of the type " + NameOf(ElementOf(call.type(0))));
    call.args = {call.CastTo(call.args[0], Type::ArrayOf(*type)), call.CastTo(call.args[1], *type)};
    return call.Strict(result, [answer, order = OrderOf(call)](const Args& a) {
      const std::vector<Cell> items = a.Items(0);
      const auto found = std::ranges::find_if(
          items, [&](const Cell& item) { return std::is_eq(CompareCells(order.type, item, a[1])); });
      return answer(items, found == items.end() ? -1 : found - items.begin());
    });
  };
}

Cell Membership(const std::vector<Cell>& items, int64_t at) {
  return at < 0 && std::ranges::any_of(items, IsNull) ? Cell() : BoolCell(at >= 0);
}

Typed Sort(Call& call) {
  const bool nulls_last = call.name() == "array_sort";
  const bool descending = !nulls_last && call.IntAt(1) == 0;
  return call.Strict(call.type(0), [=, less = OrderOf(call)](const Args& a) {
    std::vector<Cell> items = a.Items(0);
    std::ranges::stable_sort(items, [&](const Cell& x, const Cell& y) { return descending ? less(y, x) : less(x, y); });
    if (nulls_last) std::ranges::rotate(items, std::ranges::find_if_not(items, IsNull));
    return a.KeepPacked(items);
  });
}

Typed Extreme(Call& call) {
  return call.Strict(ElementOf(call.type(0)),
                     [less = OrderOf(call), least = call.name() == "array_min"](const Args& a) {
                       std::vector<Cell> items = a.Items(0);
                       std::erase_if(items, IsNull);
                       if (items.empty()) return Cell();
                       return least ? *std::ranges::min_element(items, less) : *std::ranges::max_element(items, less);
                     });
}

Typed Distinct(Call& call) {
  return call.Strict(call.type(0), [order = OrderOf(call)](const Args& a) {
    return a.KeepPacked(DistinctItems(order.type, a.Items(0)));
  });
}

/// The distinct items of the first array that are in the second, or that are not.
Typed SetOperation(Call& call) {
  call.args = Unify(call.emitter, call.args, call.place(), "the arrays", false);
  return call.Strict(call.type(0), [less = OrderOf(call), except = call.name() == "array_except"](const Args& a) {
    std::vector<Cell> others = a.Items(1);
    std::ranges::sort(others, less);
    std::vector<Cell> items = DistinctItems(less.type, a.Items(0));
    std::erase_if(items, [&](const Cell& item) { return std::ranges::binary_search(others, item, less) == except; });
    return a.KeepPacked(items);
  });
}

Typed Slice(Call& call) {
  return call.Strict(call.type(0), [](const Args& a) {
    if (a.Int(1) == 0 || a.Int(2) < 0) throw BadValue("slice counts from 1, and its length cannot be negative");
    const std::vector<Cell> items = a.Items(0);
    const int64_t start = a.Int(1) + (a.Int(1) > 0 ? -1 : std::ssize(items));
    if (start < 0 || start >= std::ssize(items)) return a.Keep({});
    return a.KeepPacked(std::span(items).subspan(start, std::min(a.Int(2), std::ssize(items) - start)));
  });
}

Cell Join(const Args& a) {
  std::string joined;
  bool first = true;
  for (const Cell& item : a.Items(0)) {
    if (IsNull(item) && a.size() < 3) continue;
    joined.append(std::exchange(first, false) ? "" : a.Text(1))
        .append(std::get<std::string_view>(IsNull(item) ? a[2] : item));
  }
  return a.Keep(std::move(joined));
}

struct Mapped {
  std::string list;
  Type body;
};

/// Calls one of DuckDB's functions with the array and the lambda, whose second parameter counts from 0.
Mapped MapItems(const Call& call, std::string_view function, size_t most_parameters) {
  const Expr& lambda = *call.syntax.args[1];
  if (lambda.parts.size() > most_parameters) call.Fail("the lambda has too many parameters");
  const std::string item = call.surroundings.ParameterName(0);
  const std::string position = call.surroundings.ParameterName(1);
  const std::vector parameters = {Plain(ElementOf(call.type(0)), item), Plain(TypeId::kInt, position + " - 1")};
  Typed body = call.surroundings.Apply(lambda, parameters);
  if (call.name() != "transform") {
    if (!CastsImplicitly(body.type, TypeId::kBoolean)) call.Fail("the lambda must give a boolean");
    body = call.CastTo(body, TypeId::kBoolean);
  }
  return {
      fmt::format("{}({}, lambda {}, {}: {})", function, call.emitter.ToList(call.args[0]), item, position, body.sql),
      body.type};
}

Typed Transform(Call& call) {
  const Mapped mapped = MapItems(call, "list_transform", 2);
  return call.emitter.FromList(mapped.body, mapped.list);
}

Typed Filter(Call& call) {
  return call.emitter.FromList(ElementOf(call.type(0)), MapItems(call, "list_filter", 2).list);
}

Typed Quantify(Call& call) {
  call.args = {call.emitter.FromList(TypeId::kBoolean, MapItems(call, "list_transform", 1).list)};
  return call.Strict(TypeId::kBoolean, [decisive = call.name() == "exists"](const Args& a) {
    const std::vector<Cell> items = a.Items(0);
    if (std::ranges::count(items, BoolCell(decisive)) > 0) return BoolCell(decisive);
    return std::ranges::any_of(items, IsNull) ? Cell() : BoolCell(!decisive);
  });
}

}  // namespace

std::vector<Cell> DistinctItems(const Type& element, std::span<const Cell> items) {
  std::set<Cell, Less> seen(Less{element});
  std::vector<Cell> distinct;
  std::ranges::copy_if(items, std::back_inserter(distinct), [&](const Cell& item) { return seen.insert(item).second; });
  return distinct;
}

Functions ArrayFunctions() {
  return {
      {"array_contains", "array, any", Search(TypeId::kBoolean, Membership)},
      {"array_position", "array, any", Search(TypeId::kLong, [](const auto&, int64_t at) { return IntCell(at + 1); })},
      {"index_of", "array<string>, string", Search(TypeId::kInt, [](const auto&, int64_t at) { return IntCell(at); }),
       Function::Role::kGriffin},
      {"sort_array", "array, boolean=true", Sort},
      {"array_sort", "array", Sort},
      {"array_min, array_max", "array", Extreme},
      {"array_distinct", "array", Distinct},
      {"array_except, array_intersect", "array, array", SetOperation},
      {"slice", "array, int, int", Slice},
      {"array_join", "array<string>, string, string?", Native(TypeId::kString, Join)},
      {"transform", "array, lambda", Transform},
      {"filter", "array, lambda", Filter},
      {"exists, forall", "array, lambda", Quantify},
  };
}

}  // namespace assay::sparksql
