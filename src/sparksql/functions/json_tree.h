#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::sparksql {

/// JSON as Spark's functions read it, which is not quite the standard: strings may be in single quotes, and whatever
/// follows the first value is ignored.
struct Json {
  enum class Kind : uint8_t { kNull, kBoolean, kInteger, kReal, kString, kArray, kObject };

  Kind kind = Kind::kNull;
  /// A string's value, or another scalar as it was written.
  std::string text;
  std::vector<Json> children;
  /// Of an object's member.
  std::string key;

  /// `for_schema` allows NaN and Infinity and forbids raw control characters, as `from_json` does.
  static std::optional<Json> Parse(std::string_view text, bool for_schema);
  /// Without blanks, and with fractions as Java writes doubles.
  std::string ToString() const;
};

}  // namespace assay::sparksql
