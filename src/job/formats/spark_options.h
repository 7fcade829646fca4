#pragma once

#include <optional>
#include <string>

#include "config/reader.h"
#include "job/input.h"

namespace assay {

/// Reads the name of one of Spark's file formats. `delimited_too` are further names for CSV.
std::optional<FileFormat> ReadSparkFormat(const config::Value& value,
                                          const std::vector<std::string>& delimited_too = {});

/// Applies one option of Spark's file readers, whose names ignore case. One that Assay does not implement is a mistake,
/// since ignoring it could change the result. One that Spark would ignore draws a warning.
void ApplySparkOption(const std::string& name, const config::Value& value, FileInput& input);

/// A local path, with or without `file://`. Reports other schemes.
std::optional<std::string> ReadLocalPath(const config::Value& value);

}  // namespace assay
