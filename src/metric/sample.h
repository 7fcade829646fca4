#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/archive.h"
#include "column/column.h"

namespace assay {

/// Where a row stands in its source, in terms that only the source can turn into a file and a line.
struct RowPlace {
  int64_t file = 0;
  int64_t origin = 0;
  int64_t distance = 0;
};

/// A failing row.
struct Sample {
  struct Value {
    size_t column;
    std::optional<std::string> text;

    void Transfer(Archive& archive) { archive(column, text); }
  };

  Address address = 0;
  std::optional<RowPlace> place;
  std::vector<Value> values;

  const Value* Find(size_t column) const;
  /// Notes the row's cell, unless that column is here already.
  void Note(size_t column, const Column& cells, size_t row);
  void Transfer(Archive& archive) { archive(address, place, values); }
};

}  // namespace assay
