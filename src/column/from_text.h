#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/time.h"
#include "column/bitmap.h"

// Spark's casts from a string. Each ignores blanks around the text, and gives nothing for a text that does not fit.
namespace assay {

/// Removes spaces and control characters, U+007F among them.
std::string_view TrimAll(std::string_view text);

std::optional<double> TextToFloat(std::string_view text);
std::optional<double> TextToDouble(std::string_view text);
/// The same for many texts. Returns which of them are numbers.
Bitmap TextsToDoubles(std::span<const std::string_view> texts, std::span<double> out);

/// A fraction is allowed, and dropped.
std::optional<int64_t> TextToInteger(std::string_view text);
/// Days since 1970, from `2024`, `2024-3` or `2024-03-01`, after which a blank or `T` and anything may follow.
std::optional<int64_t> TextToDate(std::string_view text);
/// `zone` is for texts that name none.
std::optional<Instant> TextToTimestamp(std::string_view text, const TimeZone& zone = {});

}  // namespace assay
