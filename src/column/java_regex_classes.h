#pragma once

#include <unicode/uniset.h>

#include <optional>
#include <string_view>

// Java's predefined character classes. `unicode` is the flag (?U).
namespace assay {

/// For `\d`, `\w`, `\s`, `\h`, `\v` and their capitals; nothing for other letters.
std::optional<icu::UnicodeSet> JavaShorthandClass(char32_t letter, bool unicode);

/// For `\p{name}`. Throws BadValue.
icu::UnicodeSet JavaPropertyClass(std::string_view name, bool unicode, bool ignore_case);

}  // namespace assay
