#include <array>

#include "base/text.h"
#include "sparksql/syntax/parser.h"

namespace assay::sparksql {
namespace {

/// The binary operators, from the loosest to the tightest.
constexpr auto kLevels =
    std::to_array<std::string_view>({"= == <=> <> != < <= > >= !> !<", "|", "^", "&", "+ - ||", "* / % div"});

std::string FunctionOf(const std::string& symbol) {
  if (symbol == "==" || symbol == "<>" || symbol == "!=") return "=";
  if (symbol == "!>") return "<=";
  if (symbol == "!<") return ">=";
  return symbol == "||" ? "concat" : LowerAscii(symbol);
}

}  // namespace

ExprPtr Parser::ReadExpression() {
  const Nesting nesting(*this);
  return ReadChain("or", &Parser::ReadConjunction);
}

ExprPtr Parser::ReadConjunction() { return ReadChain("and", &Parser::ReadNegation); }

ExprPtr Parser::ReadChain(std::string_view word, ExprPtr (Parser::*read)()) {
  std::vector<ExprPtr> operands = {(this->*read)()};
  const Place place = Peek().place;
  while (Take(word)) operands.push_back((this->*read)());
  return operands.size() == 1 ? operands[0] : CallOf(std::string(word), place, std::move(operands));
}

ExprPtr Parser::ReadNegation() {
  if (!AtAny("not !")) return ReadPredicate();
  const Nesting nesting(*this);
  const Place place = Advance().place;
  return CallOf("not", place, {ReadNegation()});
}

ExprPtr Parser::ReadPredicate() {
  ExprPtr value = ReadValue();
  if (At("is")) return ReadIs(value);
  const bool negated = AtAny("not !");
  if (!AtAny("between in like ilike rlike regexp", negated ? 1 : 0)) return value;
  if (negated) Advance();
  if (AtAny("like ilike")) return ReadLike(value, negated);
  const Place place = Peek().place;
  if (Take("between")) {
    const ExprPtr low = ReadValue();
    Expect("and");
    value = CallOf("between and", place, {value, low, ReadValue()});
  } else if (Take("in")) {
    value = ReadIn(value, place);
  } else {
    Advance();
    value = CallOf("rlike", place, {value, ReadValue()});
  }
  return negated ? CallOf("not", place, {value}) : value;
}

ExprPtr Parser::ReadIs(const ExprPtr& value) {
  const Place place = Advance().place;
  const bool negated = Take("not");
  if (Take("null")) return CallOf(negated ? "isnotnull" : "isnull", place, {value});
  if (Take("unknown")) return CallOf(negated ? "isnotnull" : "isnull", place, {CallOf("not", place, {value})});
  const bool is_truth = AtAny("true false");
  if (!is_truth && !Take("distinct from")) Expected("NULL, TRUE, FALSE, UNKNOWN or DISTINCT FROM");
  const ExprPtr same = CallOf("<=>", place, {value, is_truth ? ReadLiteral() : ReadValue()});
  return negated == is_truth ? CallOf("not", place, {same}) : same;
}

ExprPtr Parser::ReadIn(const ExprPtr& value, const Place& place) {
  Expect("(");
  Expr in{.kind = Expr::Kind::kCall, .place = place, .name = "in", .args = {value}};
  if (AtQuery()) {
    in.kind = Expr::Kind::kInQuery;
    in.query = ReadQuery();
    if (value->IsCall("struct")) in.args = value->args;
  } else {
    for (ExprPtr& item : CommaSeparated(&Parser::ReadExpression)) in.args.push_back(std::move(item));
  }
  Expect(")");
  return Finish(std::move(in));
}

ExprPtr Parser::ReadLike(const ExprPtr& value, bool negated) {
  const Token& word = Advance();
  const auto like = [&](std::vector<ExprPtr> args) {
    const ExprPtr test = CallOf(LowerAscii(word.text), word.place, std::move(args));
    return negated ? CallOf("not", word.place, {test}) : test;
  };
  if (AtAny("any some all") && At("(", 1)) {
    const bool all = At("all");
    at_ += 2;
    std::vector<ExprPtr> tests;
    for (const ExprPtr& pattern : CommaSeparated(&Parser::ReadExpression)) tests.push_back(like({value, pattern}));
    Expect(")");
    return CallOf(all ? "and" : "or", word.place, std::move(tests));
  }
  std::vector<ExprPtr> args = {value, ReadValue()};
  if (At("escape") && Peek(1).kind == Token::Kind::kString) {
    Advance();
    args.push_back(ReadLiteral());
  }
  return like(std::move(args));
}

ExprPtr Parser::ReadValue(size_t level) {
  if (level == kLevels.size()) return ReadUnary();
  ExprPtr left = ReadValue(level + 1);
  while (AtAny(kLevels[level])) {
    const Token& symbol = Advance();
    left = CallOf(FunctionOf(symbol.text), symbol.place, {left, ReadValue(level + 1)});
    if (symbol.text == "<>" || symbol.text == "!=") left = CallOf("not", symbol.place, {left});
  }
  return left;
}

ExprPtr Parser::ReadUnary() {
  if (AtAny("+ ~") || (At("-") && Peek(1).kind != Token::Kind::kNumber)) {
    const Nesting nesting(*this);
    const Token& sign = Advance();
    return CallOf("unary " + sign.text, sign.place, {ReadUnary()});
  }
  ExprPtr value = ReadPrimary();
  while (true) {
    const Place place = Peek().place;
    if (Take("[")) {
      value = CallOf("[]", place, {value, ReadExpression()});
      Expect("]");
    } else if (Take(".")) {
      const Identifier field = ReadName();
      value = Finish({.kind = Expr::Kind::kField, .place = field.place, .name = field.text, .args = {value}});
    } else {
      return value;
    }
  }
}

}  // namespace assay::sparksql
