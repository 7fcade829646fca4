#include "column/java_regex_classes.h"

#include <unicode/uchar.h>
#include <unicode/uniset.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"

namespace assay {
namespace {

struct NamedClass {
  std::string_view name;
  std::string_view unicode;
  std::string_view ascii;  // only the POSIX classes have this form
};

constexpr auto kClasses = std::to_array<NamedClass>({
    {"Lower", R"(\p{Lowercase})", "a-z"},
    {"Upper", R"(\p{Uppercase})", "A-Z"},
    {"ASCII", R"(\x00-\x7f)", R"(\x00-\x7f)"},
    {"Alpha", R"(\p{Alphabetic})", "a-zA-Z"},
    {"Digit", R"(\p{Nd})", "0-9"},
    {"Alnum", R"(\p{Alphabetic}\p{Nd})", "a-zA-Z0-9"},
    {"Punct", R"(\p{P})", R"(\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e)"},
    {"Graph", R"(\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}\p{Co})", R"(\x21-\x7e)"},
    {"Print", R"(\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}\p{Co}\p{Zs})", R"(\x20-\x7e)"},
    {"Blank", R"(\t\p{Zs})", R"(\t\x20)"},
    {"Cntrl", R"(\p{Cc})", R"(\x00-\x1f\x7f)"},
    {"XDigit", R"(\p{Nd}\p{Hex_Digit})", "0-9a-fA-F"},
    {"Space", R"(\p{White_Space})", R"(\t-\r\x20)"},
    {"Word", R"(\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control})"},
    {"Letter", R"(\p{L})"},
    {"Punctuation", R"(\p{P})"},
    {"Control", R"(\p{Cc})"},
    {"Titlecase", R"(\p{Lt})"},
    {"LC", R"(\p{L&})"},
    {"LD", R"(\p{L}\p{Nd})"},
    {"L1", R"(\x00-\xff)"},
    {"javaLowerCase", R"(\p{Lowercase})"},
    {"javaUpperCase", R"(\p{Uppercase})"},
    {"javaDigit", R"(\p{Nd})"},
    {"javaLetter", R"(\p{L})"},
    {"javaLetterOrDigit", R"(\p{L}\p{Nd})"},
    {"javaAlphabetic", R"(\p{Alphabetic})"},
    {"javaSpaceChar", R"(\p{Z})"},
    {"javaISOControl", R"(\p{Cc})"},
    {"javaWhitespace", R"(\t-\r\x1c-\x20\x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000})"},
});

/// PCRE2 knows scripts but not blocks.
std::string Block(std::string_view name) {
  const int block = u_getPropertyValueEnum(UCHAR_BLOCK, std::string(name).c_str());
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeSet points;
  if (block > 0) points.applyIntPropertyValue(UCHAR_BLOCK, block, status);
  if (points.isEmpty() != 0) throw BadValue("\"{}\" is not a Unicode block", name);
  return fmt::format(R"([\x{{{:x}}}-\x{{{:x}}}])", points.getRangeStart(0), points.getRangeEnd(0));
}

}  // namespace

std::optional<std::string> JavaShorthandClass(char32_t letter, bool unicode) {
  const char lower = letter < 0x80 ? LowerAscii(static_cast<char>(letter)) : '\0';
  if (std::string_view("dwshv").find(lower) == std::string_view::npos) return std::nullopt;
  // PCRE2's own are the same as Java's ASCII ones.
  if (!unicode || lower == 'h' || lower == 'v') return std::string{'\\', static_cast<char>(letter)};
  const std::string set = JavaPropertyClass(lower == 'd' ? "Digit" : (lower == 'w' ? "Word" : "Space"), true, false);
  return static_cast<char>(letter) == lower ? set : "[^" + set + "]";
}

std::string JavaPropertyClass(std::string_view name, bool unicode, bool ignore_case) {
  if (const size_t equals = name.find('='); equals != std::string_view::npos) {
    const std::string property = LowerAscii(name.substr(0, equals));
    if (property == "blk" || property == "block") return Block(name.substr(equals + 1));
    return JavaPropertyClass("Is" + std::string(name.substr(equals + 1)), unicode, ignore_case);
  }
  if (name.starts_with("In")) return Block(name.substr(2));
  const bool prefixed = name.starts_with("Is");
  if (prefixed) name.remove_prefix(2);
  if (ignore_case && (name == "Lu" || name == "Ll" || name == "Lt")) name = "LC";
  if (ignore_case && (name == "Lower" || name == "Upper")) name = "Alpha";
  for (const NamedClass& known : kClasses) {
    if (known.name != name && !(prefixed && EqualsIgnoreCase(known.name, name))) continue;
    return fmt::format("[{}]", unicode || prefixed || known.ascii.empty() ? known.unicode : known.ascii);
  }
  const bool plain = !name.empty() && std::ranges::all_of(name, [](char c) { return IsLetter(c) || c == '_'; });
  if (!plain || (!prefixed && name.size() > 2)) throw BadValue("\"{}\" is not a character property", name);
  // PCRE2 would take a bare script name for its script extensions.
  const bool script = name.size() > 2 && u_getPropertyValueEnum(UCHAR_SCRIPT, std::string(name).c_str()) >= 0;
  return fmt::format(R"(\p{{{}{}}})", script ? "sc:" : "", name);
}

}  // namespace assay
