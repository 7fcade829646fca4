#pragma once

#include <arrow/result.h>

#include <string_view>

#include "base/error.h"

namespace assay {

/// Turns Arrow's failures into RunFailure, with the file at fault in front.
inline void OrThrow(const arrow::Status& status, std::string_view file) {
  if (!status.ok()) throw RunFailure("{}: {}", file, status.message());
}

template <typename T>
T OrThrow(arrow::Result<T> result, std::string_view file) {
  OrThrow(result.status(), file);
  return result.MoveValueUnsafe();
}

}  // namespace assay
