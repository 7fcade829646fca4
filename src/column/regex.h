#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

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

  /// Finds the first match at or after the offset `from`, in valid UTF-8. Gives the whole match and then each group,
  /// which is empty if it took no part. Throws MetricFault.
  bool Find(std::string_view text, size_t from, bool ascii, std::vector<std::string_view>& groups) const;
  size_t groups() const { return groups_; }
  std::optional<size_t> GroupNamed(const std::string& name) const;

 private:
  [[noreturn]] void RanAway(std::string_view text) const;

  struct Code;
  std::string pattern_;
  std::shared_ptr<const Code> for_ascii_;
  std::shared_ptr<const Code> for_unicode_;
  uint32_t groups_ = 0;
};

}  // namespace assay
