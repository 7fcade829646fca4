#pragma once

#include <arrow/type_fwd.h>

#include "column/column.h"

namespace assay {

/// The type that Spark would give it. What Spark lacks, such as a time of day, becomes a string.
Type TypeFromArrow(const arrow::DataType& type);

/// Copies cell by cell. `type` is TypeFromArrow() of the array's type, or has the same shape and storage.
Column ColumnFromArrow(const arrow::Array& array, const Type& type);

/// Converts between units, rounding down, and stops at the ends of the range.
int64_t RescaleTimestamp(int64_t ticks, int from_scale, int to_scale);

}  // namespace assay
