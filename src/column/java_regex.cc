#include "column/java_regex.h"

#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <optional>

#include "base/error.h"
#include "base/text.h"
#include "base/unicode.h"
#include "column/java_regex_classes.h"

namespace assay {
namespace {

using Set = icu::UnicodeSet;

constexpr int kDeepestNesting = 200;

struct Flags {
  bool ignore_case = false;
  bool unicode_case = false;
  bool unicode_classes = false;
  bool dot_all = false;
  bool multiline = false;
  bool unix_lines = false;
  bool comments = false;
};

bool IsAsciiLetter(char32_t c) { return c < 0x80 && IsLetter(static_cast<char>(c)); }
bool IsAsciiDigit(char32_t c) { return c >= '0' && c <= '9'; }

std::string Quoted(char32_t c) {
  if (IsAsciiLetter(c) || IsAsciiDigit(c)) return {static_cast<char>(c)};
  return fmt::format("\\x{{{:x}}}", static_cast<uint32_t>(c));
}

/// Turns `\Q...\E` into single escapes, so that nothing later needs to know of it.
std::u32string WithoutQuoting(std::u32string_view pattern) {
  std::u32string plain;
  bool quoting = false;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern.substr(i).starts_with(quoting ? U"\\E" : U"\\Q")) {
      quoting = !quoting;
      ++i;
    } else if (quoting) {
      plain += ToCodePoints(fmt::format("\\x{{{:x}}}", static_cast<uint32_t>(pattern[i])));
    } else {
      plain += pattern[i];
      if (pattern[i] == '\\' && i + 1 < pattern.size()) plain += pattern[++i];
    }
  }
  return plain;
}

class Translator {
 public:
  Translator(std::string_view pattern, Alphabet alphabet)
      : pattern_(WithoutQuoting(ToCodePoints(pattern))), alphabet_(alphabet) {}

  std::string Whole() {
    std::string out = Sequence();
    if (!AtEnd()) throw BadValue("a ')' closes no group");
    return out;
  }

 private:
  bool AtEnd() const { return at_ == pattern_.size(); }
  bool At(std::u32string_view word) const { return std::u32string_view(pattern_).substr(at_).starts_with(word); }
  bool Take(std::u32string_view word) { return At(word) && (at_ += word.size(), true); }
  char32_t Next() {
    if (AtEnd()) throw BadValue("the pattern ends in the middle of a group, class or escape");
    return pattern_[at_++];
  }
  std::string Until(char32_t closer) {
    std::string text;
    for (char32_t c = Next(); c != closer; c = Next()) AppendCodePoint(c, text);
    return text;
  }
  void SkipComments() {
    while (flags_.comments && !AtEnd() && (pattern_[at_] <= ' ' || At(U"#"))) {
      at_ = At(U"#") ? std::min(pattern_.find('\n', at_), pattern_.size()) : at_ + 1;
    }
  }
  void Descend() {
    if (++depth_ > kDeepestNesting) throw BadValue("the pattern nests more than {} deep", kDeepestNesting);
  }

  std::string Sequence() {
    std::string out;
    for (SkipComments(); !AtEnd() && !At(U")"); SkipComments()) {
      const char32_t c = Next();
      // PCRE2 reads "(*" as one of its verbs.
      if ((c == '*' || c == '?') && out.empty()) throw BadValue("a quantifier has nothing to repeat");
      out += Item(c);
    }
    return out;
  }

  std::string Item(char32_t c) {
    switch (c) {
      case '(':
        return Group();
      case '[':
        return Written(Class());
      case '\\':
        return Escape();
      case '{':
        return Repetition();
      case '.':
        return Written((flags_.dot_all ? Set() : LineEndSet()).complement());
      case '^':
        return flags_.multiline ? fmt::format(R"((?:(?:\A|(?<={}){})(?!\z)))", LineEnds(), NotInsideCrLf()) : "^";
      case '$':
        return flags_.multiline ? fmt::format(R"((?:\z|(?={}){}))", LineEnds(), NotInsideCrLf()) : EndOfLastLine();
      case '|':
      case '*':
      case '+':
      case '?':
        return {static_cast<char>(c)};
      default:
        return Written(Range(c, c));
    }
  }

  Set LineEndSet() const { return Set().addAll(flags_.unix_lines ? u"\n" : u"\n\r\u0085\u2028\u2029"); }
  std::string LineEnds() const { return Written(LineEndSet()); }
  const char* NotInsideCrLf() const { return flags_.unix_lines ? "" : R"((?!(?<=\r)\n))"; }
  std::string EndOfLastLine() const {
    return fmt::format(R"((?:\z|(?=(?:{}{})\z){}))", flags_.unix_lines ? "" : R"(\r\n|)", LineEnds(), NotInsideCrLf());
  }

  std::string Repetition() {
    const std::string counts = Until('}');
    if (counts.empty() || !IsDigit(counts[0]) || counts.find_first_not_of("0123456789,") != std::string::npos ||
        std::ranges::count(counts, ',') > 1) {
      throw BadValue(R"('{{' must start a count such as {{2}} or {{2,5}}; write \{{ for the character)");
    }
    return "{" + counts + "}";
  }

  /// Every character and class is worked out as a set and then spelt out, so PCRE2's own ideas of case, properties
  /// and line ends never come into it.
  std::string Written(Set set) const {
    alphabet_ == Alphabet::kAscii ? set.retain(0, 0x7F) : set.remove(0xD800, 0xDFFF);
    if (set.isEmpty() != 0) return R"([^\s\S])";
    if (set.size() == 1) return Quoted(set.charAt(0));
    std::string out = "[";
    for (int i = 0; i < set.getRangeCount(); ++i) {
      out += Quoted(set.getRangeStart(i));
      if (set.getRangeEnd(i) != set.getRangeStart(i)) out += "-" + Quoted(set.getRangeEnd(i));
    }
    return out + "]";
  }

  Set Range(char32_t first, char32_t last) const {
    Set set(static_cast<UChar32>(first), static_cast<UChar32>(last));
    if (flags_.ignore_case && flags_.unicode_case) set.closeOver(USET_SIMPLE_CASE_INSENSITIVE);
    for (char32_t c = first; flags_.ignore_case && c <= std::min(last, U'z'); ++c) {
      if (IsAsciiLetter(c)) set.add(static_cast<UChar32>(c ^ 0x20));
    }
    return set;
  }

  void ReadFlags() {
    for (bool on = true; !At(U")") && !At(U":");) {
      switch (const char32_t c = Next()) {
        case '-':
          on = false;
          break;
        case 'i':
          flags_.ignore_case = on;
          break;
        case 'U':
          flags_.unicode_classes = on;
          [[fallthrough]];
        case 'u':
          flags_.unicode_case = on;
          break;
        case 's':
          flags_.dot_all = on;
          break;
        case 'm':
          flags_.multiline = on;
          break;
        case 'd':
          flags_.unix_lines = on;
          break;
        case 'x':
          flags_.comments = on;
          break;
        default:
          throw BadValue("\"(?{}\" starts no group or flag that Java knows", Quoted(c));
      }
    }
  }

  std::string GroupName() {
    const std::string name = Until('>');
    if (name.empty() || !IsLetter(name[0]) ||
        !std::ranges::all_of(name, [](char c) { return IsLetter(c) || IsDigit(c); })) {
      throw BadValue("\"{}\" is not a group name", name);
    }
    return name;
  }

  std::string Group() {
    const Flags outside = flags_;
    std::string opening;
    for (const std::string_view kind : {"?:", "?=", "?!", "?>", "?<=", "?<!"}) {
      if (opening.empty() && Take(ToCodePoints(kind))) opening = kind;
    }
    if (opening.empty() && !At(U"?")) {
      ++groups_;
    } else if (opening.empty() && Take(U"?<")) {
      ++groups_;
      opening = "?<" + GroupName() + ">";
    } else if (opening.empty() && Take(U"?")) {
      ReadFlags();
      if (Next() == ')') return "";
      opening = "?:";
    }
    Descend();
    const std::string body = Sequence();
    --depth_;
    if (!Take(U")")) throw BadValue("a '(' is never closed");
    flags_ = outside;
    return "(" + opening + body + ")";
  }

  /// Members are united, `&&` intersects such unions, and `^` negates the whole.
  Set Class() {
    Descend();
    const bool negated = Take(U"^");
    Set whole(0, UCHAR_MAX_VALUE);
    std::optional<Set> members;
    for (bool first = true; SkipComments(), first || !Take(U"]"); first = false) {
      if (AtEnd()) throw BadValue("a '[' is never closed");
      if (!Take(U"&&")) {
        members = members.value_or(Set()).addAll(Take(U"[") ? Class() : ClassMember());
      } else if (members) {
        whole.retainAll(*members);
        members.reset();
      }
    }
    --depth_;
    if (members) whole.retainAll(*members);
    return negated ? whole.complement() : whole;
  }

  Set ClassMember() {
    char32_t first = Next();
    if (first == '\\') {
      first = Next();
      if (const std::optional<Set> set = EscapedSet(first)) return *set;
      first = EscapedCharacter(first);
    }
    if (At(U"-]") || At(U"-[") || !Take(U"-")) return Range(first, first);
    const char32_t last = Take(U"\\") ? EscapedCharacter(Next()) : Next();
    if (last < first) throw BadValue("a range in a class runs backwards");
    return Range(first, last);
  }

  std::optional<Set> EscapedSet(char32_t letter) {
    if (letter != 'p' && letter != 'P') return JavaShorthandClass(letter, flags_.unicode_classes);
    const std::string name = Take(U"{") ? Until('}') : Quoted(Next());
    Set set = JavaPropertyClass(name, flags_.unicode_classes, flags_.ignore_case);
    return letter == 'p' ? set : set.complement();
  }

  static char32_t CodePoint(const std::string& digits) {
    const int64_t value = ParseInt(digits, 16).value_or(-1);
    if (value < 0 || value > UCHAR_MAX_VALUE) throw BadValue("\"{}\" is not a hexadecimal code point", digits);
    return static_cast<char32_t>(value);
  }
  char32_t Hexadecimal(int count) {
    std::string digits;
    while (count-- > 0) AppendCodePoint(Next(), digits);
    return CodePoint(digits);
  }

  char32_t Octal() {
    const size_t start = at_;
    char32_t value = 0;
    while (at_ < start + 3 && value < 32 && !AtEnd() && pattern_[at_] >= '0' && pattern_[at_] <= '7') {
      value = (value * 8) + (Next() - '0');
    }
    if (at_ == start) throw BadValue(R"(\0 needs octal digits)");
    return value;
  }

  char32_t EscapedCharacter(char32_t c) {
    if (const size_t i = std::u32string_view(U"tnrfae").find(c); i != std::u32string_view::npos)
      return U"\t\n\r\f\a\x1b"[i];
    if (c == '0') return Octal();
    if (c == 'c') return Next() ^ 64;
    if (c == 'x') return Take(U"{") ? CodePoint(Until('}')) : Hexadecimal(2);
    if (c == 'u') {
      const char32_t unit = Hexadecimal(4);
      return U_IS_LEAD(unit) && Take(U"\\u") ? U16_GET_SUPPLEMENTARY(unit, Hexadecimal(4)) : unit;
    }
    if (IsAsciiLetter(c) || IsAsciiDigit(c)) throw BadValue(R"(\{} is not an escape here)", Quoted(c));
    return c;
  }

  std::string BackReference(const std::string& group) const {
    return fmt::format(R"((?{}:\g{{{}}}))", flags_.ignore_case ? "i" : "", group);
  }

  std::string Escape() {
    const char32_t c = Next();
    if (const std::optional<Set> set = EscapedSet(c)) return Written(*set);
    if (c >= '1' && c <= '9') {
      // Further digits count only while there is such a group.
      uint32_t group = c - '0';
      while (!AtEnd() && IsAsciiDigit(pattern_[at_]) && (group * 10) + (pattern_[at_] - '0') <= groups_) {
        group = (group * 10) + (Next() - '0');
      }
      return BackReference(std::to_string(group));
    }
    if (c == 'k' && Take(U"<")) return BackReference(GroupName());
    if (c == 'Z') return EndOfLastLine();
    if (c == 'b' || c == 'B') {
      // Unlike \w, a boundary knows the letters of all scripts in the Java releases that Spark 3 runs on.
      return fmt::format("(?(?<={0})(?{1}{0})|(?{2}{0}))", R"([\p{L}\p{Nd}_])", c == 'b' ? '!' : '=',
                         c == 'b' ? '=' : '!');
    }
    if (std::u32string_view(U"AzGRX").find(c) != std::u32string_view::npos) return {'\\', static_cast<char>(c)};
    const char32_t literal = EscapedCharacter(c);
    return Written(Range(literal, literal));
  }

  std::u32string pattern_;
  Alphabet alphabet_;
  size_t at_ = 0;
  Flags flags_;
  int depth_ = 0;
  uint32_t groups_ = 0;
};

}  // namespace

std::string JavaRegexToPcre(std::string_view pattern, Alphabet alphabet) {
  return Translator(pattern, alphabet).Whole();
}

}  // namespace assay
