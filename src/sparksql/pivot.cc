#include <algorithm>

#include "column/to_text.h"
#include "sparksql/column_names.h"
#include "sparksql/grouping.h"
#include "sparksql/ordering.h"

namespace assay::sparksql {
namespace {

/// The rows of one value of the pivot, and the name of its columns.
struct Slot {
  std::string name;
  std::string condition;
};

Slot SlotOf(Emitter& emitter, Scope& scope, const Typed& pivot, const SelectItem& item) {
  const Place& place = item.value->place;
  const Typed value = scope.Translate(*item.value);
  if (!value.constant) throw SqlMistake(place, "the values of a PIVOT must be constants");
  return {item.aliases.empty() ? ToText(value.type, value.value(), emitter.options().zone) : item.aliases[0].text,
          Compare(emitter, "<=>", pivot, Cast(emitter, value, pivot.type, place), place).sql};
}

}  // namespace

Relation TranslatePivot(QueryTranslator& translator, const From& from, const Scope* outer) {
  Emitter& emitter = translator.emitter();
  const Relation input = translator.TranslateFrom(*from.left, outer);
  Scope plain(translator, input, outer, "PIVOT");
  const Typed pivot = plain.Translate(*from.expression);
  Scope scope = plain;
  Hoisted hoisted;
  scope.HoistInto(hoisted);

  std::vector<Attribute> cells;
  for (const SelectItem& value : from.pivot_values) {
    const Slot slot = SlotOf(emitter, plain, pivot, value);
    hoisted.only_where = slot.condition;
    const size_t first = cells.size();
    for (const SelectItem& item : from.pivot_aggregates) {
      cells.push_back({slot.name, scope.Translate(*item.value)});
      if (from.pivot_aggregates.size() == 1) continue;
      cells.back().name +=
          "_" + (item.aliases.empty() ? DefaultName(*item.value, emitter.options()) : item.aliases[0].text);
    }
    // If all aggregates give numbers or booleans, Spark gives null for a slot without rows, even from count.
    const std::span added = std::span(cells).subspan(first);
    if (!std::ranges::all_of(added,
                             [](const Attribute& a) { return a.value.type.IsNumeric() || IsBoolean(a.value.type); }))
      continue;
    const Typed rows = scope.Aggregate({.place = from.place}, {"count", "*", TypeId::kLong});
    for (Attribute& cell : added)
      cell.value = Plain(cell.value.type, fmt::format("CASE WHEN {} > 0 THEN {} END", rows.sql, cell.value.sql));
  }
  if (!hoisted.windows.empty()) throw SqlMistake(from.place, "a PIVOT cannot have window functions");

  // The keys are the columns that the pivot does not mention.
  std::string mentioned = pivot.sql;
  for (const auto& [sql, column] : hoisted.aggregates.columns()) mentioned += sql;
  Grouping grouping(emitter, input);
  std::vector<Attribute> columns = VisibleColumns(input);
  std::erase_if(columns,
                [&](const Attribute& column) { return mentioned.find(column.value.sql) != std::string::npos; });
  for (const Attribute& key : columns) grouping.AddKey(key.value, from.place);
  columns.insert(columns.end(), cells.begin(), cells.end());
  for (Attribute& column : columns) column.value.sql = grouping.OverGroups(column.value.sql, from.place);

  Relation result = grouping.Groups(hoisted.aggregates, {});
  Projection projection(emitter);
  result.columns = projection.Add(columns);
  result.order = projection.Add(result.order);
  result.sql = fmt::format("(SELECT {} FROM {})", projection.sql(), result.sql);
  return result;
}

}  // namespace assay::sparksql
