#pragma once

#include <arrow/type_fwd.h>

#include <memory>

#include "column/column.h"

// Both throw RunFailure.
namespace assay {

std::shared_ptr<arrow::Schema> SchemaToArrow(const Schema& schema);
/// Copies cell by cell.
std::shared_ptr<arrow::RecordBatch> BatchToArrow(const Batch& batch, const std::shared_ptr<arrow::Schema>& schema);

}  // namespace assay
