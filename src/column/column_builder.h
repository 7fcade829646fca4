#pragma once

#include <span>

#include "column/column.h"

namespace assay {

/// Makes a column cell by cell, copying the bytes. For values that do not arrive in bulk.
Column ColumnOf(const Type& type, std::span<const Cell> cells);

}  // namespace assay
