#include "column/java_regex_classes.h"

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
    {"LC", R"(\p{LC})"},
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

/// Nothing if ICU does not know a property in it.
std::optional<icu::UnicodeSet> SetOf(std::string_view members) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeSet set(icu::UnicodeString::fromUTF8(fmt::format("[{}]", members)), status);
  return U_SUCCESS(status) != 0 ? std::optional(set) : std::nullopt;
}

std::optional<icu::UnicodeSet> FindProperty(std::string_view name, bool unicode, bool ignore_case) {
  const auto in_name = [](char c) { return IsLetter(c) || IsDigit(c) || c == '_' || c == '=' || c == ' ' || c == '-'; };
  if (!std::ranges::all_of(name, in_name)) return std::nullopt;
  if (name.starts_with("In")) return SetOf(fmt::format(R"(\p{{Block={}}})", name.substr(2)));
  const bool prefixed = name.starts_with("Is");
  if (prefixed) name.remove_prefix(2);
  if (ignore_case && (name == "Lu" || name == "Ll" || name == "Lt")) name = "LC";
  if (ignore_case && (name == "Lower" || name == "Upper")) name = "Alpha";
  for (const NamedClass& known : kClasses) {
    if (known.name != name && !(prefixed && EqualsIgnoreCase(known.name, name))) continue;
    return SetOf(unicode || prefixed || known.ascii.empty() ? known.unicode : known.ascii);
  }
  // Java takes a script or a binary property only after "Is", or as property=value.
  if (!prefixed && name.size() > 2 && name.find('=') == std::string_view::npos) return std::nullopt;
  return SetOf(fmt::format(R"(\p{{{}}})", name));
}

}  // namespace

std::optional<icu::UnicodeSet> JavaShorthandClass(char32_t letter, bool unicode) {
  const char lower = letter < 0x80 ? LowerAscii(static_cast<char>(letter)) : '\0';
  std::optional<icu::UnicodeSet> set;
  if (lower == 'd' || lower == 's') set = FindProperty(lower == 'd' ? "Digit" : "Space", unicode, false);
  if (lower == 'w') set = unicode ? FindProperty("Word", true, false) : SetOf("a-zA-Z0-9_");
  if (lower == 'h') set = SetOf(R"(\t\p{Zs}\x{180e})");
  if (lower == 'v') set = SetOf(R"(\n-\r\x85\x{2028}\x{2029})");
  if (set && static_cast<char>(letter) != lower) set->complement();
  return set;
}

icu::UnicodeSet JavaPropertyClass(std::string_view name, bool unicode, bool ignore_case) {
  if (const std::optional<icu::UnicodeSet> set = FindProperty(name, unicode, ignore_case)) return *set;
  throw BadValue("\"{}\" is not a character property", name);
}

}  // namespace assay
