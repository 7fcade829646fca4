#include "base/unicode.h"
#include "sparksql/syntax/parser.h"

namespace assay::sparksql {
namespace {

constexpr size_t kMostCubeKeys = 12;

bool IsOrganized(const Query& query) { return !query.order.empty() || query.limit || query.offset; }

std::vector<std::vector<size_t>> RollupOrCube(size_t keys, bool cube, const Place& place) {
  if (cube && keys > kMostCubeKeys) Unsupported(place, fmt::format("a CUBE of more than {} keys", kMostCubeKeys));
  std::vector<std::vector<size_t>> sets(cube ? size_t{1} << keys : keys + 1);
  for (size_t set = 0; set < sets.size(); ++set) {
    for (size_t key = 0; key < keys; ++key) {
      if (cube ? ((set >> key) & 1) != 0 : key < set) sets[set].push_back(key);
    }
  }
  return sets;
}

}  // namespace

Query Parser::SelectAllFrom(Query query) {
  Query outer{.place = query.place};
  outer.select.items = {{Finish({.kind = Expr::Kind::kStar, .place = query.place})}};
  outer.select.from = std::make_shared<const From>(
      From{.kind = From::Kind::kQuery, .place = outer.place, .query = std::make_shared<const Query>(std::move(query))});
  return outer;
}

QueryPtr Parser::ReadQuery() {
  const Nesting nesting(*this);
  RefuseIfAt("with recursive");
  const std::vector<FromPtr> with = Take("with") ? CommaSeparated(&Parser::ReadCommonTable) : std::vector<FromPtr>();
  Query query = ReadSetOperations(false);
  ReadOrganization(query);
  query.with.insert(query.with.begin(), with.begin(), with.end());
  return std::make_shared<const Query>(std::move(query));
}

FromPtr Parser::ReadCommonTable() {
  From table{.kind = From::Kind::kQuery, .place = Peek().place, .alias = ReadName()};
  if (At("(") && !AtQuery(1)) table.column_aliases = ReadNamesInParentheses();
  Take("as");
  Expect("(");
  table.query = ReadQuery();
  Expect(")");
  return std::make_shared<const From>(std::move(table));
}

/// INTERSECT binds more tightly than the others.
Query Parser::ReadSetOperations(bool intersections) {
  const auto read_operand = [&] { return intersections ? ReadQueryPrimary() : ReadSetOperations(true); };
  Query left = read_operand();
  std::optional<Nesting> nesting;
  while (AtAny(intersections ? "intersect" : "union except minus")) {
    const Place place = Peek().place;
    std::string operation = At("minus") ? "EXCEPT" : ToUpper(Peek().text);
    Advance();
    if (!Take("distinct") && Take("all")) operation += " ALL";
    if (!nesting || left.operation != operation) {
      if (nesting) {
        nesting->Deepen();
      } else {
        nesting.emplace(*this);
      }
      const auto first = std::make_shared<const Query>(std::move(left));
      left = {.kind = Query::Kind::kSetOperation, .place = place, .operation = operation, .operands = {first}};
    }
    left.operands.push_back(std::make_shared<const Query>(read_operand()));
  }
  return left;
}

Query Parser::ReadQueryPrimary() {
  const Place place = Peek().place;
  if (At("values")) return ReadValues();
  if (At("select")) return {.place = place, .select = ReadSelect()};
  if (!Take("(")) Expected("SELECT");
  Query query = *ReadQuery();
  Expect(")");
  return query;
}

Query Parser::ReadValues() {
  Query values{.kind = Query::Kind::kValues, .place = Advance().place};
  for (const ExprPtr& row : CommaSeparated(&Parser::ReadExpression)) {
    values.rows.push_back(row->IsCall("struct") ? row->args : std::vector{row});
  }
  if (!At("as") && !AtAlias()) return values;
  Query named = SelectAllFrom(std::move(values));
  From from = *named.select.from;
  ReadTableAlias(from);
  named.select.from = std::make_shared<const From>(std::move(from));
  return named;
}

SelectItem Parser::ReadSelectItem() {
  SelectItem item{ReadExpression()};
  if (item.value->kind == Expr::Kind::kStar) {
    if (At("except (") && !AtQuery(2)) Unsupported(Peek().place, "* EXCEPT");
  } else if (Take("as") || AtAlias()) {
    item.aliases = At("(") ? ReadNamesInParentheses() : std::vector{ReadName()};
  }
  return item;
}

Select Parser::ReadSelect() {
  Expect("select");
  Select select;
  if (AtAny("distinct all") && !AtAny(", from", 1)) select.distinct = ToUpper(Advance().text) == "DISTINCT";
  select.items = CommaSeparated(&Parser::ReadSelectItem);
  if (Take("from")) select.from = ReadFrom();
  if (Take("where")) select.where = ReadExpression();
  if (Take("group by")) ReadGroupBy(select);
  if (Take("having")) select.having = ReadExpression();
  RefuseIfAt("qualify");
  if (!Take("window")) return select;
  do {
    Identifier name = ReadName();
    Expect("as");
    select.windows.emplace_back(std::move(name), ReadWindow());
  } while (Take(","));
  return select;
}

void Parser::ReadGroupBy(Select& select) {
  const Place place = Peek().place;
  if (Take("all")) {
    select.group_by_all = true;
    return;
  }
  if (!At("grouping sets")) select.group_by = CommaSeparated(&Parser::ReadExpression);
  if (Take("grouping sets (")) {
    do {
      std::vector<size_t>& set = select.grouping_sets.emplace_back();
      if (Take("( )")) continue;
      const ExprPtr keys = ReadExpression();
      for (const ExprPtr& key : keys->IsCall("struct") ? keys->args : std::vector{keys}) {
        set.push_back(select.group_by.size());
        select.group_by.push_back(key);
      }
    } while (Take(","));
    Expect(")");
  } else if (const ExprPtr first = select.group_by[0];
             select.group_by.size() == 1 && (first->IsCall("rollup") || first->IsCall("cube"))) {
    select.group_by = first->args;
    select.grouping_sets = RollupOrCube(first->args.size(), first->IsCall("cube"), place);
  } else if (const bool cube = Take("with cube"); cube || Take("with rollup")) {
    select.grouping_sets = RollupOrCube(select.group_by.size(), cube, place);
  } else if (select.group_by.size() == 1 && first->IsCall("struct")) {
    select.group_by = first->args;
  }
}

/// There is one partition, so SORT BY is ORDER BY, and DISTRIBUTE BY changes nothing.
void Parser::ReadOrganization(Query& query) {
  if (!AtAny("order cluster distribute sort limit offset")) return;
  if (query.kind != Query::Kind::kSelect || IsOrganized(query)) query = SelectAllFrom(std::move(query));
  if (Take("order by")) query.order = CommaSeparated(&Parser::ReadSortItem);
  if (Take("distribute by")) query.distribute_by = CommaSeparated(&Parser::ReadExpression);
  if (query.order.empty() && (Take("sort by") || Take("cluster by"))) {
    query.order = CommaSeparated(&Parser::ReadSortItem);
  }
  if (!Take("limit all") && Take("limit")) query.limit = ReadExpression();
  if (Take("offset")) query.offset = ReadExpression();
}

}  // namespace assay::sparksql
