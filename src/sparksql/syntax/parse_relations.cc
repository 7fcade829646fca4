#include "sparksql/syntax/parser.h"

namespace assay::sparksql {
namespace {

FromPtr Share(From from) { return std::make_shared<const From>(std::move(from)); }

}  // namespace

bool Parser::AtAlias() const {
  if (AtAny("group order cluster distribute sort")) return !At("by", 1);
  if (AtAny("limit offset window")) return AtAny(", ) from", 1) || Peek(1).kind == Token::Kind::kEnd;
  return AtName() && !AtAny(
                         "from where having union except minus intersect join inner cross left right full semi anti "
                         "natural on using lateral pivot unpivot tablesample qualify for as select");
}

FromPtr Parser::ReadFrom() {
  Nesting nesting(*this);
  FromPtr from = ReadJoins();
  for (;; nesting.Deepen()) {
    const Place place = Peek().place;
    RefuseIfAt("unpivot");
    if (Take(",")) {
      from = Share({.kind = From::Kind::kJoin, .place = place, .left = from, .right = ReadJoins()});
    } else if (At("lateral view")) {
      from = ReadLateralView(from);
    } else if (At("pivot")) {
      from = ReadPivot(from);
    } else {
      return from;
    }
  }
}

std::optional<From::Join> Parser::ReadJoinKind() {
  using enum From::Join;
  if (Take("join") || Take("inner join") || Take("cross join")) return kInner;
  if (Take("left semi join") || Take("semi join")) return kSemi;
  if (Take("left anti join") || Take("anti join")) return kAnti;
  for (const auto& [word, kind] : {std::pair("left", kLeft), std::pair("right", kRight), std::pair("full", kFull)}) {
    if (!Take(word)) continue;
    Take("outer");
    Expect("join");
    return kind;
  }
  return std::nullopt;
}

FromPtr Parser::ReadJoins() {
  Nesting nesting(*this);
  for (FromPtr left = ReadRelation();; nesting.Deepen()) {
    From join{.kind = From::Kind::kJoin, .place = Peek().place, .left = left, .natural = Take("natural")};
    const std::optional<From::Join> kind = ReadJoinKind();
    if (!kind && join.natural) Expected("JOIN");
    if (!kind) return left;
    join.join = *kind;
    join.right = ReadRelation();
    if (!join.natural && Take("on")) {
      join.expression = ReadExpression();
    } else if (!join.natural && Take("using")) {
      join.using_columns = ReadNamesInParentheses();
    }
    left = Share(std::move(join));
  }
}

FromPtr Parser::ReadRelation() {
  From from{.kind = From::Kind::kQuery, .place = Peek().place};
  RefuseIfAt("lateral");
  if (At("values") && (At("(", 1) || !AtName(1)) && Peek(1).kind != Token::Kind::kEnd) {
    Query values = ReadValues();
    if (values.kind == Query::Kind::kSelect) return values.select.from;
    from.query = std::make_shared<const Query>(std::move(values));
  } else if (Take("(")) {
    if (AtQuery() || At("values")) {
      from.query = ReadQuery();
    } else {
      from = *ReadFrom();
    }
    Expect(")");
  } else {
    from.kind = From::Kind::kTable;
    if (!AtName()) Expected("a table");
    from.table = ReadName().text;
    if (At("(")) Unsupported(from.place, fmt::format("the table function {}", from.table));
    if (At(".")) Unsupported(from.place, "tables in databases or files", "a query reads only the sources of its job");
  }
  RefuseIfAt("tablesample");
  ReadTableAlias(from);
  return Share(std::move(from));
}

void Parser::ReadTableAlias(From& from) {
  if (!Take("as") && !AtAlias()) return;
  from.alias = ReadName();
  if (At("(")) from.column_aliases = ReadNamesInParentheses();
}

FromPtr Parser::ReadLateralView(FromPtr input) {
  From view{.kind = From::Kind::kLateralView, .place = Peek().place, .left = std::move(input)};
  Expect("lateral view");
  view.outer = Take("outer");
  if (!AtName() || !At("(", 1)) Expected("a generator such as explode");
  view.expression = ReadCall();
  if (!At("as")) view.alias = ReadName();
  if (Take("as") || AtAlias()) view.column_aliases = CommaSeparated(&Parser::ReadName);
  return Share(std::move(view));
}

FromPtr Parser::ReadPivot(FromPtr input) {
  From pivot{.kind = From::Kind::kPivot, .place = Peek().place, .left = std::move(input)};
  Expect("pivot (");
  pivot.pivot_aggregates = CommaSeparated(&Parser::ReadSelectItem);
  Expect("for");
  pivot.expression = At("(") ? ReadParenthesized() : ReadColumn();
  Expect("in (");
  pivot.pivot_values = CommaSeparated(&Parser::ReadSelectItem);
  Expect(") )");
  return Share(std::move(pivot));
}

}  // namespace assay::sparksql
