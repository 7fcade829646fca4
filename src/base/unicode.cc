#include "base/unicode.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/utf8.h>

#include <array>

namespace assay {
namespace {

/// Negative for invalid bytes.
UChar32 Decode(std::string_view text, size_t& offset) {
  UChar32 c = 0;
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  U8_NEXT(bytes, offset, text.size(), c);  // NOLINT: ICU's macro
  return c;
}

using Mapping = void(const char*, uint32_t, icu::StringPiece, icu::ByteSink&, icu::Edits*, UErrorCode&);

std::string MapCase(std::string_view text, Mapping* mapping) {
  std::string mapped;
  icu::StringByteSink<std::string> sink(&mapped);
  UErrorCode status = U_ZERO_ERROR;
  mapping("", 0, icu::StringPiece(text), sink, nullptr, status);
  return mapped;
}

}  // namespace

char32_t NextCodePoint(std::string_view text, size_t& offset) {
  const UChar32 c = Decode(text, offset);
  return c < 0 ? U'\uFFFD' : static_cast<char32_t>(c);
}

void AppendCodePoint(char32_t code_point, std::string& out) {
  std::array<char, U8_MAX_LENGTH> bytes{};
  size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, code_point);  // NOLINT: ICU's macro
  out.append(bytes.data(), length);
}

std::u32string ToCodePoints(std::string_view text) {
  std::u32string points;
  for (size_t i = 0; i < text.size();) points += NextCodePoint(text, i);
  return points;
}

size_t CountCodePoints(std::string_view text) {
  if (IsAscii(text)) return text.size();
  size_t count = 0;
  for (size_t i = 0; i < text.size(); ++count) Decode(text, i);
  return count;
}

size_t FindInvalidUtf8(std::string_view text) {
  if (IsAscii(text)) return std::string_view::npos;
  for (size_t i = 0; i < text.size();) {
    if (const size_t start = i; Decode(text, i) < 0) return start;
  }
  return std::string_view::npos;
}

std::string ToValidUtf8(std::string_view text) {
  std::string valid;
  for (size_t i = 0; i < text.size();) AppendCodePoint(NextCodePoint(text, i), valid);
  return valid;
}

std::string ToUpper(std::string_view text) { return MapCase(text, &icu::CaseMap::utf8ToUpper); }
std::string ToLower(std::string_view text) { return MapCase(text, &icu::CaseMap::utf8ToLower); }

}  // namespace assay
