#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>

#include "base/error.h"

namespace assay::sparksql {

/// A stretch of some SQL text, which itself stands somewhere in a job file.
struct Place {
  std::shared_ptr<const Located<std::string>> text;
  size_t offset = 0;
  size_t length = 0;
};

/// The SQL is wrong, or uses something that is not translated.
class SqlMistake : public std::runtime_error {
 public:
  SqlMistake(Place place, const std::string& message, std::string hint = {})
      : std::runtime_error(message), place_(std::move(place)), hint_(std::move(hint)) {}

  /// `entry` names what the SQL belongs to: `source "orders"`.
  void Report(const std::string& entry, Diagnostics& diagnostics) const;

 private:
  Place place_;
  std::string hint_;
};

/// Throws SqlMistake past the deepest nesting that is allowed, which keeps every recursion within its stack.
void RequireShallow(int depth, const Place& place);

/// Throws SqlMistake for something that Spark has and Assay does not.
[[noreturn]] void Unsupported(const Place& place, const std::string& what, std::string hint = {});

}  // namespace assay::sparksql
