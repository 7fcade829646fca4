#pragma once

#include <cstdint>
#include <string_view>

#include "base/buffer.h"
#include "job/input.h"

namespace assay {

/// FindSeparators() reads whole vectors, so this many bytes must be readable after its text.
inline constexpr size_t kScanPadding = 64;

/// The vector pass of the tokeniser. From the line that starts at `from`, it appends to `separators` the offset of
/// each delimiter and line end outside quotes, and to `line_ends` the position in `separators` of each line end.
///
/// It handles lines in which quotes do nothing but enclose whole fields, and stops at the first other one, of which
/// some delimiters may have been appended. The delimiter must be one byte.
void FindSeparators(std::string_view text, size_t from, const CsvDialect& dialect, Buffer<uint32_t>& separators,
                    Buffer<uint32_t>& line_ends);

}  // namespace assay
