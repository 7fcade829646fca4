#pragma once

#include <string>
#include <string_view>

namespace assay {

/// The text in quotes and with escapes. Bytes that are not UTF-8 are replaced.
std::string JsonString(std::string_view text);

}  // namespace assay
