#pragma once

#include <string>
#include <string_view>

namespace assay {

/// Rewrites a pattern of java.util.regex so that PCRE2 gives Java's answers. The result needs PCRE2_UTF and
/// PCRE2_ALT_EXTENDED_CLASS. Throws BadValue; some mistakes are left for PCRE2 to find.
std::string JavaRegexToPcre(std::string_view pattern);

}  // namespace assay
