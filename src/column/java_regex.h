#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace assay {

/// The texts that a pattern is compiled for. One for ASCII works on bytes, which is faster.
enum class Alphabet : uint8_t { kAscii, kUnicode };

/// Rewrites a pattern of java.util.regex so that PCRE2 gives Java's answers, with PCRE2_UTF for Unicode.
/// Throws BadValue; some mistakes are left for PCRE2 to find.
std::string JavaRegexToPcre(std::string_view pattern, Alphabet alphabet);

}  // namespace assay
