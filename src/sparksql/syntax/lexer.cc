#include "sparksql/syntax/lexer.h"

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"

namespace assay::sparksql {
namespace {

constexpr size_t kLongestText = size_t{1} << 20;

bool IsWordPart(char c) { return IsLetter(c) || IsDigit(c) || c == '_'; }

/// The value of exactly `count` digits at the start of `text`.
std::optional<char32_t> Digits(std::string_view text, size_t count, int base) {
  if (text.size() < count || text[0] == '-') return std::nullopt;
  const std::optional<int64_t> value = ParseInt(text.substr(0, count), base);
  return value ? std::optional(static_cast<char32_t>(*value)) : std::nullopt;
}

/// `rest` follows a backslash. Returns how much of it the escape takes.
size_t AppendEscape(std::string_view rest, std::string& out) {
  const auto code_point = [&](char32_t value, size_t length) {
    AppendCodePoint(value > 0x10FFFF || (value >= 0xD800 && value < 0xE000) ? U'?' : value, out);
    return length;
  };
  if (const auto unit = rest[0] == 'u' ? Digits(rest.substr(1), 4, 16) : std::nullopt) {
    const char32_t low = rest.substr(5).starts_with("\\u") ? Digits(rest.substr(7), 4, 16).value_or(0) : 0;
    if (*unit >> 10 != 0x36 || low >> 10 != 0x37) return code_point(*unit, 5);
    return code_point(0x10000 + ((*unit & 0x3FF) << 10) + (low & 0x3FF), 11);
  }
  if (const auto wide = rest[0] == 'U' ? Digits(rest.substr(1), 8, 16) : std::nullopt) return code_point(*wide, 9);
  if (const auto octal = Digits(rest, 3, 8); octal && *octal < 0x80) return code_point(*octal, 3);
  constexpr std::string_view kLetters = "0bnrtZ";
  constexpr std::string_view kMeanings("\0\b\n\r\t\x1A", kLetters.size());
  const size_t letter = kLetters.find(rest[0]);
  // These two keep their backslash, for LIKE.
  if (rest[0] == '%' || rest[0] == '_') out += '\\';
  out += letter == std::string_view::npos ? rest[0] : kMeanings[letter];
  return 1;
}

class Lexer {
 public:
  explicit Lexer(const Located<std::string>& sql)
      : whole_(std::make_shared<const Located<std::string>>(sql)), text_(whole_->value) {}

  std::vector<Token> Run() {
    if (text_.size() > kLongestText) Fail("the SQL is longer than 1 MiB");
    std::vector<Token> tokens;
    for (SkipBlanks(); at_ < text_.size(); SkipBlanks()) {
      Token& token = tokens.emplace_back(Next());
      token.place = {whole_, start_, at_ - start_};
    }
    tokens.push_back({.place = {whole_, text_.size(), 0}});
    return tokens;
  }

 private:
  [[noreturn]] void Fail(const std::string& message) const { throw SqlMistake({whole_, start_, 1}, message); }
  char Peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool Take(std::string_view expected) {
    return EqualsIgnoreCase(text_.substr(at_, expected.size()), expected) && (at_ += expected.size(), true);
  }
  void SkipWhile(bool (*test)(char)) {
    while (test(Peek())) ++at_;
  }
  std::string Taken() const { return std::string(text_.substr(start_, at_ - start_)); }

  /// Hints are comments too: none changes a result.
  void SkipBlanks() {
    while (start_ = at_, at_ < text_.size()) {
      if (Take("--")) {
        while (at_ < text_.size() && Peek() != '\n' && Peek() != '\r') at_ += Peek() == '\\' && Peek(1) == '\n' ? 2 : 1;
      } else if (Take("/*")) {
        SkipComment();
      } else if (IsBlank(Peek())) {
        ++at_;
      } else {
        return;
      }
    }
  }

  void SkipComment() {
    for (int depth = 1; depth > 0;) {
      if (at_ >= text_.size()) Fail("this comment is never closed");
      if (Take("*/")) {
        --depth;
      } else if (Take("/*")) {
        ++depth;
      } else {
        ++at_;
      }
    }
  }

  Token Next() {
    const bool raw = LowerAscii(Peek()) == 'r' && (Peek(1) == '\'' || Peek(1) == '"');
    at_ += raw ? 1 : 0;
    if (Peek() == '\'' || Peek() == '"') return {Token::Kind::kString, String(raw)};
    if (Take("`")) return {Token::Kind::kQuotedName, QuotedName()};
    if (TakeNumber()) return {Token::Kind::kNumber, Taken()};
    SkipWhile(IsWordPart);
    if (at_ > start_) return {Token::Kind::kWord, Taken()};
    for (const std::string_view symbol : {"<=>", "<=", ">=", "<>", "!=", "==", "||", "->", "!>", "!<"}) {
      if (Take(symbol)) return {Token::Kind::kSymbol, Taken()};
    }
    if (std::string_view("()[],.;:+-*/%=<>!~&|^").find(Peek()) == std::string_view::npos) {
      NextCodePoint(text_, at_);
      Fail(fmt::format("unexpected character \"{}\"; a name that holds it needs backticks", Taken()));
    }
    ++at_;
    return {Token::Kind::kSymbol, Taken()};
  }

  std::string String(bool raw) {
    const char quote = text_[at_++];
    std::string value;
    while (at_ < text_.size()) {
      const char c = text_[at_++];
      if (c == quote) return value;
      if (c == '\\' && !raw && at_ < text_.size()) {
        at_ += AppendEscape(text_.substr(at_), value);
      } else {
        value += c;
      }
    }
    Fail("this string is never closed");
  }

  std::string QuotedName() {
    std::string name;
    while (at_ < text_.size()) {
      const char c = text_[at_++];
      if (c == '`' && !Take("`")) return name;
      name += c;
    }
    Fail("this backtick is never closed");
  }

  /// A name may begin with digits.
  bool TakeNumber() {
    if (!IsDigit(Peek(Peek() == '.' ? 1 : 0))) return false;
    SkipWhile(IsDigit);
    if (Take(".")) SkipWhile(IsDigit);
    if (const size_t sign = Peek(1) == '+' || Peek(1) == '-' ? 1 : 0;
        LowerAscii(Peek()) == 'e' && IsDigit(Peek(1 + sign))) {
      at_ += 1 + sign;
      SkipWhile(IsDigit);
    }
    for (const std::string_view suffix : {"bd", "l", "s", "y", "d", "f"}) {
      if (Take(suffix)) break;
    }
    if (IsWordPart(Peek())) at_ = start_;
    return at_ > start_;
  }

  std::shared_ptr<const Located<std::string>> whole_;
  std::string_view text_;
  size_t start_ = 0;
  size_t at_ = 0;
};

}  // namespace

std::vector<Token> Tokenize(const Located<std::string>& sql) { return Lexer(sql).Run(); }

}  // namespace assay::sparksql
