#include "sparksql/syntax/parser.h"

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"

namespace assay::sparksql {
namespace {

std::string_view TakeWord(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find(' '));
  words.remove_prefix(std::min(words.size(), word.size() + 1));
  return word;
}

bool Matches(const Token& token, std::string_view word) {
  return (token.kind == Token::Kind::kWord || token.kind == Token::Kind::kSymbol) && EqualsIgnoreCase(token.text, word);
}

template <typename Read>
auto ParseAll(const std::vector<Token>& tokens, Read read) {
  Parser parser(tokens);
  auto parsed = (parser.*read)();
  parser.ExpectEnd();
  return parsed;
}

}  // namespace

QueryPtr ParseQuery(const std::vector<Token>& tokens) { return ParseAll(tokens, &Parser::ReadQuery); }
ExprPtr ParseExpression(const std::vector<Token>& tokens) { return ParseAll(tokens, &Parser::ReadExpression); }
SelectItem ParseSelectItem(const std::vector<Token>& tokens) { return ParseAll(tokens, &Parser::ReadSelectItem); }

void Parser::Nesting::Deepen() { RequireShallow(++parser_->depth_, parser_->Peek().place); }

bool Parser::At(std::string_view phrase, size_t ahead) const {
  while (!phrase.empty()) {
    if (!Matches(Peek(ahead++), TakeWord(phrase))) return false;
  }
  return true;
}

bool Parser::AtAny(std::string_view words, size_t ahead) const {
  while (!words.empty()) {
    if (Matches(Peek(ahead), TakeWord(words))) return true;
  }
  return false;
}

bool Parser::AtName(size_t ahead) const {
  return Peek(ahead).kind == Token::Kind::kWord || Peek(ahead).kind == Token::Kind::kQuotedName;
}

bool Parser::AtQuery(size_t ahead) const {
  if (!At("(", ahead)) return At("select", ahead) || (At("with", ahead) && AtName(ahead + 1)) || At("values (", ahead);
  // What follows the parentheses tells `(SELECT 1) UNION ...` from `(SELECT 1) + 2`.
  size_t first = ahead;
  while (At("(", first)) ++first;
  if (!AtQuery(first)) return false;
  for (size_t open = first - ahead, next = first; Peek(next).kind != Token::Kind::kEnd; ++next) {
    if (At("(", next)) ++open;
    if (!At(")", next) || --open >= first - ahead) continue;
    if (!AtAny(") union intersect except minus order limit", next + 1)) return false;
    if (open == 0) return true;
    first = ahead + open;
  }
  return false;
}

bool Parser::Take(std::string_view phrase) {
  if (!At(phrase)) return false;
  at_ += std::ranges::count(phrase, ' ') + 1;
  return true;
}

void Parser::Expect(std::string_view phrase) {
  if (!Take(phrase)) Expected(IsLetter(phrase[0]) ? ToUpper(phrase) : fmt::format("\"{}\"", phrase));
}

void Parser::ExpectEnd() {
  if (Peek().kind != Token::Kind::kEnd) Expected("the end");
}

void Parser::Expected(std::string_view what) const {
  const Token& token = Peek();
  std::string found = fmt::format("\"{}\"", Abbreviate(token.text, 40));
  if (token.kind == Token::Kind::kEnd) found = "the end";
  if (token.kind == Token::Kind::kString) found = "a string";
  throw SqlMistake(token.place, fmt::format("syntax error in SQL: expected {}, but found {}", what, found));
}

void Parser::RefuseIfAt(std::string_view phrase) const {
  if (At(phrase)) Unsupported(Peek().place, ToUpper(phrase));
}

Identifier Parser::ReadName() {
  if (!AtName()) Expected("a name");
  const Token& token = Advance();
  return {token.text, token.place};
}

std::vector<Identifier> Parser::ReadNamesInParentheses() {
  Expect("(");
  std::vector<Identifier> names = CommaSeparated(&Parser::ReadName);
  Expect(")");
  return names;
}

ExprPtr Parser::Finish(Expr expr) {
  for (const ExprPtr& arg : expr.args) expr.depth = std::max(expr.depth, arg->depth + 1);
  RequireShallow(expr.depth, expr.place);
  return std::make_shared<const Expr>(std::move(expr));
}

ExprPtr Parser::CallOf(std::string name, const Place& place, std::vector<ExprPtr> args) {
  return Finish({.kind = Expr::Kind::kCall, .place = place, .name = std::move(name), .args = std::move(args)});
}

}  // namespace assay::sparksql
