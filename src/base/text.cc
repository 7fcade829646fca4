#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/unicode.h"

namespace assay {

std::string LowerAscii(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = LowerAscii(c);
  return lower;
}

bool EqualsIgnoreCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return LowerAscii(x) == LowerAscii(y); });
}

std::vector<std::string> SplitAt(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.emplace_back(text);
  return parts;
}

std::optional<int64_t> ParseInt(std::string_view text, int base) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

std::string Printable(std::string_view text) {
  std::string safe;
  for (size_t i = 0; i < text.size();) {
    const char32_t c = NextCodePoint(text, i);
    if (c == '\n' || c == '\r' || c == '\t') {
      safe += c == '\n' ? "\\n" : (c == '\r' ? "\\r" : "\\t");
    } else if (c < ' ' || (c >= 0x7F && c < 0xA0)) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned>(c));
    } else {
      AppendCodePoint(c, safe);
    }
  }
  return safe;
}

std::string Abbreviate(std::string_view text, size_t most) {
  if (CountCodePoints(text) <= most) return std::string(text);
  size_t end = 0;
  for (size_t kept = 1; kept < most; ++kept) NextCodePoint(text, end);
  return std::string(text.substr(0, end)) + "…";
}

std::string CountOf(int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

}  // namespace assay
