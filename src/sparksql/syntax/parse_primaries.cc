#include <algorithm>

#include "base/text.h"
#include "sparksql/syntax/parser.h"

namespace assay::sparksql {

ExprPtr Parser::ReadPrimary() {
  const Place place = Peek().place;
  if (ExprPtr literal = ReadLiteral()) return literal;
  if (At("(")) return ReadParenthesized();
  if (Take("*")) return Finish({.kind = Expr::Kind::kStar, .place = place});
  if (At("case") && !AtAny(", ) . from as =", 1) && Peek(1).kind != Token::Kind::kEnd) return ReadCase();
  if (AtAny("cast try_cast") && At("(", 1)) return ReadCast();
  if (At("exists (") && AtQuery(2)) {
    at_ += 2;
    QueryPtr query = ReadQuery();
    Expect(")");
    return Finish({.kind = Expr::Kind::kExists, .place = place, .query = std::move(query)});
  }
  if (!AtName() || AtAny("select from where when then else and or")) Expected("an expression");
  return Peek().kind == Token::Kind::kWord && At("(", 1) ? ReadCall() : ReadColumn();
}

ExprPtr Parser::ReadParenthesized() {
  const Place place = Advance().place;
  ExprPtr value;
  if (AtQuery()) {
    value = Finish({.kind = Expr::Kind::kSubquery, .place = place, .query = ReadQuery()});
  } else {
    const std::vector<SelectItem> items = CommaSeparated(&Parser::ReadSelectItem);
    if (items.size() == 1 && !items[0].aliases.empty()) {
      throw SqlMistake(items[0].aliases[0].place, "syntax error in SQL: a value in parentheses cannot have an alias");
    }
    value = items.size() == 1 ? items[0].value : StructOf(place, items);
  }
  Expect(")");
  return value;
}

/// In a call of `struct`, `parts` holds the aliases.
ExprPtr Parser::StructOf(const Place& place, const std::vector<SelectItem>& items) {
  Expr call{.kind = Expr::Kind::kCall, .place = place, .name = "struct"};
  for (const SelectItem& item : items) {
    call.args.push_back(item.value);
    call.parts.push_back(item.aliases.empty() ? "" : item.aliases[0].text);
  }
  return Finish(std::move(call));
}

ExprPtr Parser::ReadColumn() {
  Expr column{.kind = Expr::Kind::kColumn, .place = Peek().place};
  do {
    if (!column.parts.empty() && Take("*")) {
      column.kind = Expr::Kind::kStar;
      break;
    }
    const Identifier part = ReadName();
    column.parts.push_back(part.text);
    if (part.place.text == column.place.text) {
      column.place.length = part.place.offset + part.place.length - column.place.offset;
    }
  } while (Take("."));
  return Finish(std::move(column));
}

ExprPtr Parser::ReadCase() {
  const Place place = Advance().place;
  const ExprPtr operand = At("when") ? nullptr : ReadExpression();
  std::vector<ExprPtr> args;
  do {
    const Place when = Peek().place;
    Expect("when");
    args.push_back(operand ? CallOf("=", when, {operand, ReadExpression()}) : ReadExpression());
    Expect("then");
    args.push_back(ReadExpression());
  } while (At("when"));
  if (Take("else")) args.push_back(ReadExpression());
  Expect("end");
  return CallOf("case when", place, std::move(args));
}

ExprPtr Parser::ReadCast() {
  const Token& word = Advance();
  Expect("(");
  Expr cast{.kind = Expr::Kind::kCast, .place = word.place, .name = LowerAscii(word.text), .args = {ReadExpression()}};
  Expect("as");
  cast.type = ReadType();
  Expect(")");
  return Finish(std::move(cast));
}

ExprPtr Parser::ReadCall() {
  const Token& word = Advance();
  Expr call{.kind = Expr::Kind::kCall, .place = word.place, .name = LowerAscii(word.text)};
  Expect("(");
  if (call.name == "struct" && !At(")")) {
    ExprPtr made = StructOf(call.place, CommaSeparated(&Parser::ReadSelectItem));
    Expect(")");
    return made;
  }
  if (!At(")") && !ReadKeywordArguments(call)) {
    if (AtAny("distinct all") && !AtAny(", )", 1)) call.distinct = EqualsIgnoreCase(Advance().text, "distinct");
    call.args = CommaSeparated(&Parser::ReadArgument);
    call.ignore_nulls = Take("ignore nulls");
  }
  Expect(")");
  RefuseIfAt("within group");
  if (Take("filter ( where")) {
    call.filter = ReadExpression();
    Expect(")");
  }
  if (!Take("respect nulls") && Take("ignore nulls")) call.ignore_nulls = true;
  if (At("over") && (At("(", 1) || AtName(1)) && !At("from", 1)) {
    Advance();
    call.over = ReadWindow();
  }
  return Finish(std::move(call));
}

/// The calls that have words among their arguments. They become ordinary ones.
bool Parser::ReadKeywordArguments(Expr& call) {
  const std::string& name = call.name;
  const auto read_unit = [&](std::string_view separator) {
    const Identifier unit = ReadName();
    Expect(separator);
    call.args = CommaSeparated(&Parser::ReadExpression);
    call.args.insert(call.args.begin(), TextLiteral(unit.text, unit.place));
  };
  const bool adds = name == "timestampadd" || name == "dateadd" || name == "date_add";
  const bool subtracts = name == "timestampdiff" || name == "datediff" || name == "date_diff";
  if ((adds || subtracts) && At(",", 1) &&
      AtAny("year quarter month week day dayofyear hour minute second millisecond microsecond")) {
    // A column may be called `day`, and only the number of arguments tells.
    const size_t start = at_;
    read_unit(",");
    if (call.args.size() == 3) {
      call.name = adds ? "timestampadd" : "timestampdiff";
    } else {
      call.args[0] =
          Finish({.kind = Expr::Kind::kColumn, .place = tokens_[start].place, .parts = {tokens_[start].text}});
    }
  } else if (name == "extract" && At("from", 1)) {
    read_unit("from");
  } else if (name == "trim") {
    ReadTrimArguments(call);
  } else if (name == "position" || name == "substring" || name == "substr") {
    const Nesting nesting(*this);
    call.args = {name == "position" ? ReadValue() : ReadExpression()};
    while (Take(",") || Take(name == "position" ? "in" : (call.args.size() == 1 ? "from" : "for"))) {
      call.args.push_back(ReadExpression());
    }
  }
  return !call.args.empty();
}

void Parser::ReadTrimArguments(Expr& call) {
  const bool sided = AtAny("both leading trailing") && !AtAny(", )", 1);
  if (sided && !At("both")) call.name = At("leading") ? "ltrim" : "rtrim";
  if (sided) Advance();
  if (!At("from")) call.args.push_back(ReadExpression());
  if (sided && !At("from")) Expected("FROM");
  if (Take("from") || Take(",")) call.args.push_back(ReadExpression());
}

ExprPtr Parser::ReadArgument() {
  const bool one = AtName() && At("->", 1);
  if (!one && !(At("(") && (At(") ->", 2) || (At(",", 2) && At(") ->", 4))))) return ReadExpression();
  Expr lambda{.kind = Expr::Kind::kLambda, .place = Peek().place};
  for (const Identifier& name : one ? std::vector{ReadName()} : ReadNamesInParentheses()) {
    lambda.parts.push_back(name.text);
  }
  Expect("->");
  lambda.args = {ReadExpression()};
  return Finish(std::move(lambda));
}

Window Parser::ReadWindow() {
  Window window;
  if (!At("(") || (AtName(1) && At(")", 2))) {
    window.reference = At("(") ? ReadNamesInParentheses()[0] : ReadName();
    return window;
  }
  Expect("(");
  if (Take("partition by") || Take("distribute by")) window.partition = CommaSeparated(&Parser::ReadExpression);
  if (Take("order by") || Take("sort by")) window.order = CommaSeparated(&Parser::ReadSortItem);
  window.by_rows = At("rows");
  if (Take("rows") || Take("range")) {
    const bool between = Take("between");
    window.frame.push_back(ReadFrameBound());
    if (between) Expect("and");
    window.frame.push_back(between ? ReadFrameBound() : FrameBound{"CURRENT ROW"});
  }
  Expect(")");
  return window;
}

FrameBound Parser::ReadFrameBound() {
  for (const char* words : {"UNBOUNDED PRECEDING", "UNBOUNDED FOLLOWING", "CURRENT ROW"}) {
    if (Take(words)) return {words};
  }
  const ExprPtr offset = ReadExpression();
  for (const char* word : {"PRECEDING", "FOLLOWING"}) {
    if (Take(word)) return {word, offset};
  }
  Expected("PRECEDING or FOLLOWING");
}

SortItem Parser::ReadSortItem() {
  SortItem item{ReadExpression()};
  item.descending = !Take("asc") && Take("desc");
  item.nulls_first = Take("nulls first") || (!Take("nulls last") && !item.descending);
  return item;
}

}  // namespace assay::sparksql
