#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr char LowerAscii(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c; }
constexpr char UpperAscii(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - ('a' - 'A')) : c; }
constexpr bool IsLetter(char c) { return LowerAscii(c) >= 'a' && LowerAscii(c) <= 'z'; }
/// A space or a control character: what Java's `trim` removes.
constexpr bool IsBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }

constexpr std::string_view TrimLeft(std::string_view text) {
  while (!text.empty() && IsBlank(text.front())) text.remove_prefix(1);
  return text;
}
constexpr std::string_view TrimRight(std::string_view text) {
  while (!text.empty() && IsBlank(text.back())) text.remove_suffix(1);
  return text;
}
constexpr std::string_view Trim(std::string_view text) { return TrimLeft(TrimRight(text)); }

std::string LowerAscii(std::string_view text);
/// Ignores the case of ASCII letters.
bool EqualsIgnoreCase(std::string_view a, std::string_view b);
std::vector<std::string> SplitAt(std::string_view text, char separator);

/// Reads a text that is nothing but an optional minus and digits.
std::optional<int64_t> ParseInt(std::string_view text, int base = 10);

/// Makes users' text safe for a terminal: control characters are escaped, and invalid bytes replaced.
std::string Printable(std::string_view text);
/// Cuts a long text to `most` code points, the last of them an ellipsis.
std::string Abbreviate(std::string_view text, size_t most);
/// "1 row", "1,200 rows".
std::string CountOf(int64_t count, std::string_view noun);

}  // namespace assay
