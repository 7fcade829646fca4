#include "config/hocon_scanner.h"

#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <algorithm>

#include "base/decimal.h"
#include "base/text.h"
#include "base/unicode.h"

namespace assay::config {
namespace {

constexpr std::string_view kReserved = "$\"{}[]:=,+#`^?!@*&\\\n";
constexpr std::string_view kTripleQuote = R"(""")";

}  // namespace

bool HoconScanner::Take(std::string_view word) {
  if (!At(word)) return false;
  offset_ += word.size();
  return true;
}

size_t HoconScanner::SpaceLength() const {
  if (AtEnd() || text_[offset_] == '\n') return 0;
  size_t end = offset_;
  const auto c = static_cast<UChar32>(NextCodePoint(text_, end));
  return u_isWhitespace(c) != 0 || u_isJavaSpaceChar(c) != 0 || c == 0xFEFF ? end - offset_ : 0;
}

std::string_view HoconScanner::TakeSpaces() {
  const size_t start = offset_;
  while (const size_t length = SpaceLength()) offset_ += length;
  return text_.substr(start, offset_ - start);
}

bool HoconScanner::SkipBlanks() {
  for (bool line_break = false;; line_break = true) {
    TakeSpaces();
    if (At("#") || At("//")) offset_ = std::min(text_.find('\n', offset_), text_.size());
    if (!Take("\n")) return line_break;
  }
}

bool HoconScanner::AtUnquoted() const {
  return !AtEnd() && kReserved.find(text_[offset_]) == std::string_view::npos && !At("//") && SpaceLength() == 0;
}

std::string_view HoconScanner::TakeUnquoted() {
  const size_t start = offset_;
  // A plus is reserved, except in a number's exponent.
  const auto at_exponent_sign = [&] {
    return At("+") && offset_ > start && LowerAscii(text_[offset_ - 1]) == 'e' &&
           Decimal::ParseRounded(text_.substr(start, offset_ - start - 1), 0).has_value();
  };
  while (AtUnquoted() || at_exponent_sign()) NextCodePoint(text_, offset_);
  return text_.substr(start, offset_ - start);
}

std::string HoconScanner::TakeQuoted() {
  const Position opening = Here();
  if (Take(kTripleQuote)) {
    size_t end = text_.find(kTripleQuote, offset_);
    if (end == std::string_view::npos) Reject(opening, "this triple-quoted string is never closed");
    while (text_.substr(end + 1).starts_with(kTripleQuote)) ++end;
    std::string raw(text_.substr(offset_, end - offset_));
    offset_ = end + kTripleQuote.size();
    return raw;
  }
  if (!Take("\"")) Unexpected("a quoted string");
  std::string out;
  while (!Take("\"")) {
    if (AtEnd() || At("\n")) Reject(opening, "this string is not closed on its line");
    if (Take("\\")) {
      TakeEscape(out);
    } else {
      out += text_[offset_++];
    }
  }
  return out;
}

char32_t HoconScanner::TakeCodeUnit() {
  const std::string_view digits = text_.substr(offset_, 4);
  const std::optional<int64_t> unit = ParseInt(digits, 16);
  if (!unit || digits.size() < 4 || digits[0] == '-') Reject(Here(), "\\u needs four hexadecimal digits");
  offset_ += digits.size();
  return static_cast<char32_t>(*unit);
}

void HoconScanner::TakeEscape(std::string& out) {
  constexpr std::string_view kLetters = "\"\\/bfnrt";
  constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t";
  if (Take("u")) {
    char32_t c = TakeCodeUnit();
    if (const size_t after = offset_; U16_IS_LEAD(c) && Take("\\u")) {
      const char32_t trail = TakeCodeUnit();
      if (U16_IS_TRAIL(trail)) {
        c = U16_GET_SUPPLEMENTARY(c, trail);
      } else {
        offset_ = after;
      }
    }
    AppendCodePoint(U_IS_SURROGATE(c) ? U'\uFFFD' : c, out);
    return;
  }
  const size_t known = AtEnd() ? std::string_view::npos : kLetters.find(text_[offset_]);
  if (known == std::string_view::npos) {
    Reject({file_, offset_ - 1, 2}, "unknown escape in a string",
           R"(write a backslash as \\, or put the text in triple quotes: """\d+""")");
  }
  out += kMeanings[known];
  ++offset_;
}

void HoconScanner::Unexpected(std::string_view expected) const {
  if (AtEnd()) Reject(Here(), fmt::format("expected {}, but the file ends", expected));
  size_t end = offset_;
  NextCodePoint(text_, end);
  const bool needs_quotes = std::string_view("$:=+`^?!@*&\\").find(text_[offset_]) != std::string_view::npos;
  Reject(Here(), fmt::format("expected {}, not '{}'", expected, text_.substr(offset_, end - offset_)),
         needs_quotes ? "a text with this character needs double quotes" : "");
}

}  // namespace assay::config
