#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "base/time.h"
#include "column/cell.h"
#include "column/type.h"

namespace assay {

/// The room that WriteText needs.
inline constexpr size_t kLongestScalarText = 48;

/// Writes a value as Spark casts it to a string, and returns the end of the text.
char* WriteText(const Type& type, int64_t value, char* out, const TimeZone& zone = {});
char* WriteText(const Type& type, double value, char* out);
char* WriteText(const Type& type, Int128 value, char* out);

/// The same for any cell. Null is `null`.
std::string ToText(const Type& type, const Cell& cell, const TimeZone& zone = {});

/// The shortest digits that read back as a finite `value`. Its magnitude is 0.DIGITS times 10^`point`.
struct ShortestDigits {
  std::string digits;
  int point;
};
ShortestDigits ShortestDigitsOf(double value, bool is_float = false);

}  // namespace assay
