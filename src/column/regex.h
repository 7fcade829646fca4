#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "column/bitmap.h"

namespace assay {

/// A metric cannot be computed on this data. It ends as `Error`, and the run goes on.
class MetricFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A regular expression of java.util.regex, compiled to machine code. Copies share it, and it is thread-safe.
class Regex {
 public:
  /// With `whole`, it must match all of a text; otherwise it is searched for. Throws BadValue.
  explicit Regex(std::string pattern, bool whole = false);

  /// Marks the texts that match. `ascii` promises that all of them are.
  /// Throws MetricFault if the pattern runs away on one.
  Bitmap MatchAll(std::span<const std::string_view> texts, bool ascii) const;

 private:
  [[noreturn]] void RanAway(std::string_view text) const;

  struct Code;
  std::string pattern_;
  std::shared_ptr<const Code> for_ascii_;
  std::shared_ptr<const Code> for_unicode_;
};

}  // namespace assay
