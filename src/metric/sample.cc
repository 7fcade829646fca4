#include "metric/sample.h"

#include <algorithm>

#include "column/to_text.h"

namespace assay {

const Sample::Value* Sample::Find(size_t column) const {
  const auto found = std::ranges::find(values, column, &Value::column);
  return found == values.end() ? nullptr : &*found;
}

void Sample::Note(size_t column, const Column& cells, size_t row) {
  if (Find(column) != nullptr) return;
  const Cell cell = cells.At(row);
  values.push_back({column, IsNull(cell) ? std::nullopt : std::optional(ToText(cells.type(), cell))});
}

}  // namespace assay
