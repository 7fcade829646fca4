#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace assay {

/// Java's predefined character classes, each as one PCRE2 item. `unicode` is the flag (?U).

/// For `\d`, `\w`, `\s`, `\h`, `\v` and their capitals; nothing for other letters.
std::optional<std::string> JavaShorthandClass(char32_t letter, bool unicode);

/// For `\p{name}`. Throws BadValue.
std::string JavaPropertyClass(std::string_view name, bool unicode, bool ignore_case);

}  // namespace assay
