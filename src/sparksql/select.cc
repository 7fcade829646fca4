#include <algorithm>

#include "sparksql/column_names.h"
#include "sparksql/grouping.h"
#include "sparksql/ordering.h"

namespace assay::sparksql {
namespace {

/// A SELECT becomes layers of DuckDB's: filter, group, filter the groups, windows, generate, project, and limit.
class SelectTranslator {
 public:
  SelectTranslator(QueryTranslator& translator, const Query& query, const Scope* outer)
      : translator_(&translator),
        query_(&query),
        select_(&query.select),
        outer_(outer),
        input_(ReadInput()),
        grouping_(emitter(), input_),
        hoisted_{.named_windows = select_->windows} {}

  Relation Run() {
    const int queries_before = translator_->queries_translated();
    if (select_->where) filters_ = PlainScope("WHERE").Conditions(*select_->where);
    if (!filters_.empty()) input_.sql = fmt::format("(FROM {} WHERE {})", input_.sql, JoinSql(filters_, " AND "));
    for (const SelectItem& item : select_->items) ReadItem(item);
    ReadGroupBy();
    const std::string having = ReadHaving();
    ReadOrder();
    const bool groups =
        select_->group_by_all || !select_->group_by.empty() || !having.empty() || !hoisted_.aggregates.empty();
    const bool row_by_row = !groups && hoisted_.windows.empty() && !generator_ && !select_->distinct &&
                            order_.empty() && queries_before == translator_->queries_translated();

    Relation rows = groups ? Group(having) : input_;
    if (!hoisted_.windows.empty()) AddWindows(rows, groups);
    if (generator_) AddGenerated(rows);
    Relation result = select_->distinct ? ProjectDistinct(rows) : Project(rows);
    result.in_order = row_by_row && input_.in_order;
    if (row_by_row && input_.row_plan) {
      result.row_plan = input_.row_plan;
      result.row_plan->steps.push_back(AsRowStep());
    }
    if (query_->limit || query_->offset) Limit(result);
    return result;
  }

 private:
  struct Generator {
    const SelectItem* item;
    Typed rows;
    size_t position;
  };

  Emitter& emitter() const { return translator_->emitter(); }
  Scope PlainScope(std::string_view clause) const { return {*translator_, input_, outer_, clause}; }
  Scope FullScope(std::string_view clause, bool aliases_first) {
    Scope scope = PlainScope(clause);
    scope.HoistInto(hoisted_);
    scope.SeeAliases(aliases_first ? outputs_ : aliases_, aliases_first);
    return scope;
  }

  Relation ReadInput() const {
    if (select_->from) return translator_->TranslateFrom(*select_->from, outer_);
    const std::string column = emitter().NewColumn();
    return {.sql = fmt::format("(SELECT 0 AS {})", column), .order = {{column}}};
  }

  void ReadItem(const SelectItem& item) {
    const Expr& expr = *item.value;
    Scope scope = FullScope("SELECT", false);
    if (scope.IsGenerator(expr)) {
      if (generator_) throw SqlMistake(expr.place, "a SELECT can have one generator only; use LATERAL VIEW for more");
      generator_ = {&item, scope.Generator(expr), outputs_.size()};
    } else if (expr.kind == Expr::Kind::kStar) {
      std::ranges::move(scope.Expand(expr), std::back_inserter(outputs_));
      if (!select_->from) throw SqlMistake(expr.place, "* needs a FROM clause");
    } else {
      Attribute output{.value = scope.Translate(expr)};
      if (item.aliases.empty()) output.name = DefaultName(expr, emitter().options());
      RenameColumns({&output, 1}, item.aliases);
      if (!item.aliases.empty()) aliases_.push_back(output);
      outputs_.push_back(std::move(output));
    }
    places_.resize(outputs_.size(), expr.place);
  }

  /// A whole number stands for that item of the SELECT list.
  Typed KeyOf(const Expr& key, Scope& scope) const {
    if (key.kind != Expr::Kind::kLiteral || key.type.id != TypeId::kInt) return scope.Translate(key);
    if (generator_) Unsupported(key.place, "a position beside a generator");
    const int64_t position = std::get<int64_t>(Unpack(key.packed)[0]);
    if (position >= 1 && position <= std::ssize(outputs_)) return outputs_[position - 1].value;
    throw SqlMistake(key.place, fmt::format("there is no column {}: the query has {}", position, outputs_.size()));
  }

  void ReadGroupBy() {
    const auto is_plain = [&](const Typed& key) {
      return !hoisted_.aggregates.ReadBy(key.sql) && !hoisted_.windows.ReadBy(key.sql);
    };
    for (size_t i = 0; select_->group_by_all && i < outputs_.size(); ++i) {
      const Typed& output = outputs_[i].value;
      if (is_plain(output) && !output.constant) grouping_.AddKey(output, places_[i]);
    }
    Scope scope = PlainScope("GROUP BY");
    scope.SeeAliases(aliases_, false);
    for (const ExprPtr& written : select_->group_by) {
      const Typed key = KeyOf(*written, scope);
      if (!is_plain(key))
        throw SqlMistake(written->place, "an aggregate or a window function cannot be a key of GROUP BY");
      grouping_.AddKey(key, written->place);
    }
  }

  /// A name means a key before it means an alias.
  std::string ReadHaving() {
    if (!select_->having) return {};
    std::string sql;
    for (const bool aliases_first : {false, true}) {
      sql = JoinSql(FullScope("HAVING", aliases_first).Conditions(*select_->having), " AND ");
      if (!grouping_.FindUngrouped(sql)) break;
    }
    if (hoisted_.windows.ReadBy(sql)) throw SqlMistake(select_->having->place, "HAVING cannot use a window function");
    return grouping_.OverGroups(sql, select_->having->place);
  }

  void ReadOrder() {
    Scope scope = FullScope("ORDER BY", true);
    for (const ExprPtr& key : query_->distribute_by) scope.Translate(*key);
    if (generator_) return;
    for (const SortItem& item : query_->order) order_.push_back(scope.Sorting(item, KeyOf(*item.key, scope)));
  }

  Relation Group(const std::string& having) {
    for (size_t i = 0; i < outputs_.size(); ++i)
      outputs_[i].value.sql = grouping_.OverGroups(outputs_[i].value.sql, places_[i]);
    for (size_t i = 0; i < order_.size(); ++i)
      order_[i].sql = grouping_.OverGroups(order_[i].sql, query_->order[i].key->place);
    if (generator_) generator_->rows.sql = grouping_.OverGroups(generator_->rows.sql, generator_->item->value->place);
    Relation groups = grouping_.Groups(hoisted_.aggregates, select_->grouping_sets);
    if (!having.empty()) groups.sql = fmt::format("(FROM {} WHERE {})", groups.sql, having);
    return groups;
  }

  void AddWindows(Relation& rows, bool over_groups) const {
    if (generator_)
      Unsupported(generator_->item->value->place, "a generator beside a window function", "use LATERAL VIEW");
    std::string list = "*";
    for (const auto& [written, column] : hoisted_.windows.columns()) {
      std::string sql = over_groups ? grouping_.OverGroups(written, query_->place) : written;
      ReplaceAll(sql, Hoisted::kInputOrder, JoinKeys(rows.order));
      list += fmt::format(", {} AS {}", sql, column);
    }
    rows.sql = fmt::format("(SELECT {} FROM {})", list, rows.sql);
  }

  /// Only now can ORDER BY see what was generated.
  void AddGenerated(Relation& rows) {
    const Generator generator = std::exchange(generator_, std::nullopt).value();
    const std::vector<Attribute> columns = translator_->Generate(
        rows, generator.rows, generator.item->value->name.ends_with("_outer"), generator.item->aliases);
    outputs_.insert(outputs_.begin() + static_cast<ptrdiff_t>(generator.position), columns.begin(), columns.end());
    Scope scope(*translator_, rows, outer_, "ORDER BY beside a generator");
    scope.SeeAliases(outputs_, true);
    for (const SortItem& item : query_->order) order_.push_back(scope.Sorting(item, KeyOf(*item.key, scope)));
  }

  Relation Project(const Relation& rows) const {
    std::vector<SortKey> order = order_;
    order.insert(order.end(), rows.order.begin(), rows.order.end());
    Projection projection(emitter());
    Relation result{
        .columns = projection.Add(outputs_), .order = projection.Add(order), .sorted = rows.sorted || !order_.empty()};
    result.sql = fmt::format("(SELECT {} FROM {})", projection.sql(), rows.sql);
    return result;
  }

  Relation ProjectDistinct(Relation rows) {
    rows.columns.clear();
    for (const SortKey& key : order_) {
      for (const std::string& column : ColumnsIn(key.sql)) rows.columns.push_back({"", {column}});
    }
    Grouping distinct(emitter(), rows);
    for (const Attribute& output : outputs_) distinct.AddKey(output.value, query_->place);
    for (SortKey& key : order_) {
      if (distinct.FindUngrouped(key.sql))
        throw SqlMistake(query_->place, "with DISTINCT, ORDER BY can use only what is selected");
      key.sql = distinct.OverGroups(key.sql, query_->place);
    }
    for (Attribute& output : outputs_) output.value.sql = distinct.OverGroups(output.value.sql, query_->place);
    return Project(distinct.Groups({}, {}));
  }

  int64_t CountIn(const Expr& expr, std::string_view clause) const {
    const Typed count = PlainScope(clause).Translate(expr);
    if (count.constant && count.type.IsIntegral() && !count.IsNullConstant() && std::get<int64_t>(count.value()) >= 0) {
      return std::get<int64_t>(count.value());
    }
    throw SqlMistake(expr.place, fmt::format("{} needs a constant integer that is not negative", clause));
  }

  void Limit(Relation& result) const {
    // Without a sort, the query can stop reading early.
    const bool as_read = result.in_order && outer_ == nullptr;
    if (as_read) translator_->ReadInOrder();
    result.sql = fmt::format("(FROM {}{}{}{})", result.sql, as_read ? "" : " ORDER BY " + JoinKeys(result.order),
                             query_->limit ? fmt::format(" LIMIT {}", CountIn(*query_->limit, "LIMIT")) : "",
                             query_->offset ? fmt::format(" OFFSET {}", CountIn(*query_->offset, "OFFSET")) : "");
    result.sorted = true;
    result.in_order = false;
    result.row_plan.reset();
  }

  RowStep AsRowStep() const {
    RowStep step;
    std::map<std::string, size_t> positions;
    for (const Attribute& column : input_.columns) {
      positions[column.value.sql] = step.input_names.size();
      step.input_names.push_back(column.value.sql);
    }
    const auto convert = [&](const Typed& value) {
      RowExpression expression{AsColumnType(value.type), {}, value.sql};
      for (const std::string& column : ColumnsIn(value.sql)) {
        // One of an outer query is missing, but the plan of a subquery is never used.
        if (const auto found = positions.find(column); found != positions.end())
          expression.inputs.push_back(found->second);
      }
      return expression;
    };
    std::ranges::transform(filters_, std::back_inserter(step.filters), convert);
    for (const Attribute& output : outputs_) {
      RowExpression& expression = step.outputs.emplace_back(convert(output.value));
      const bool is_column = output.value.IsColumn() && expression.inputs.size() == 1;
      if (is_column && input_.columns[expression.inputs[0]].value.type == output.value.type) expression.sql.clear();
    }
    return step;
  }

  QueryTranslator* translator_;
  const Query* query_;
  const Select* select_;
  const Scope* outer_;
  Relation input_;
  Grouping grouping_;
  Hoisted hoisted_;

  std::vector<Typed> filters_;
  std::vector<Attribute> outputs_;
  std::vector<Place> places_;  // of the outputs
  std::vector<Attribute> aliases_;
  std::optional<Generator> generator_;
  std::vector<SortKey> order_;
};

}  // namespace

Relation TranslateSelect(QueryTranslator& translator, const Query& query, const Scope* outer) {
  return SelectTranslator(translator, query, outer).Run();
}

}  // namespace assay::sparksql
