#pragma once

#include <arrow/array.h>
#include <arrow/table.h>

#include "source/from_arrow.h"
#include "source/open.h"
#include "support.h"

namespace assay::test {

/// What Arrow's own readers read, for comparing with ours.
inline std::vector<Texts> TextsOfTable(const arrow::Table& table) {
  std::vector<Texts> columns;
  for (const auto& column : table.columns()) {
    Texts& texts = columns.emplace_back();
    for (const auto& chunk : column->chunks()) {
      std::ranges::move(TextsOf(ColumnFromArrow(*chunk, TypeFromArrow(*chunk->type()))), std::back_inserter(texts));
    }
  }
  return columns;
}

}  // namespace assay::test
