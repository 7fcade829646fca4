#pragma once

#include <string>

#include "job/input.h"
#include "output/line_packer.h"

// Rows as Spark's writers write them.
namespace assay {

/// A compact JSON object on each line, without its null columns. The last column must never be null.
LinePacker JsonLines(const Schema& schema, const TimeZone& zone);

/// Null is an empty field, and an empty text a quoted one.
LinePacker DelimitedLines(const Schema& schema, const CsvDialect& dialect);
std::string DelimitedHeader(const Schema& schema, const CsvDialect& dialect);

}  // namespace assay
