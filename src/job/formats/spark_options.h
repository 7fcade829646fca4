#pragma once

#include <optional>
#include <string>

#include "config/reader.h"
#include "job/input.h"

namespace assay {

/// Applies one option of Spark's file readers, whose names ignore case. Reports an option that is unknown, or that
/// Assay does not implement, since ignoring it could change the result.
void ApplySparkOption(const std::string& name, const config::Value& value, FileInput& input);

/// A local path, with or without `file://`. Reports other schemes.
std::optional<std::string> ReadLocalPath(const config::Value& value);

}  // namespace assay
