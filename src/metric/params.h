#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/number.h"
#include "column/date_pattern.h"
#include "column/regex.h"
#include "config/reader.h"

namespace assay {

/// The declaration of a metric's parameter. Job parsing, help and the reference page all read it.
struct Param {
  enum class Kind : uint8_t {
    kInteger,
    kNumber,
    kFraction,
    kBoolean,
    kText,
    kChoice,
    kTexts,
    kNumbers,
    kRegex,
    kDatePattern
  };

  std::string name;
  Kind kind;
  std::string doc;
  /// The default, as a job would write it. Without one the parameter is required.
  std::optional<std::string> fallback;
  /// For an integer or a number.
  std::optional<int64_t> least;
  /// A fraction runs from 0 to 1; this leaves out the 0.
  bool above_zero = false;
  std::vector<std::string> choices;
  /// Another spelling that jobs use.
  std::string alias;

  /// "a whole number from 1".
  std::string DescribeType() const;
};

/// The values of a metric's parameters.
class Params {
 public:
  using Value = std::variant<int64_t, Number, bool, std::string, std::vector<std::string>, std::vector<Number>, Regex,
                             DatePattern>;

  /// Reports mistakes through `object`; the result is then of no use.
  /// With `whole_regex`, a regex must match all of a text.
  static Params Read(const std::vector<Param>& declared, config::Object& object, bool whole_regex);

  /// A fraction is a Number, and a choice its text as declared.
  template <typename T>
  const T& Get(const std::string& name) const {
    return std::get<T>(values_.at(name));
  }

  /// Whether rows that meet the metric's condition fail, rather than those that do not.
  bool reversed = false;

 private:
  std::map<std::string, Value> values_;
};

}  // namespace assay
