#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace assay {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

inline bool IsAscii(std::string_view text) {
  uint64_t seen = 0;
  size_t i = 0;
  for (uint64_t word = 0; i + sizeof word <= text.size(); i += sizeof word) {
    std::memcpy(&word, text.data() + i, sizeof word);
    seen |= word;
  }
  for (; i < text.size(); ++i) seen |= static_cast<unsigned char>(text[i]);
  return (seen & 0x8080808080808080) == 0;
}

/// Decodes the code point at `offset` and moves past it. Invalid bytes give U+FFFD, as in Java.
char32_t NextCodePoint(std::string_view text, size_t& offset);
void AppendCodePoint(char32_t code_point, std::string& out);
std::u32string ToCodePoints(std::string_view text);
size_t CountCodePoints(std::string_view text);

/// The offset of the first byte that is not UTF-8, or npos.
size_t FindInvalidUtf8(std::string_view text);
std::string ToValidUtf8(std::string_view text);

/// The full Unicode mappings, without regard to language: "ß" becomes "SS".
std::string ToUpper(std::string_view text);
std::string ToLower(std::string_view text);

}  // namespace assay
