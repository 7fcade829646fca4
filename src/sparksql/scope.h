#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sparksql/function.h"
#include "sparksql/query_translator.h"

namespace assay::sparksql {

/// The aggregates and window functions that the expressions of one SELECT call for.
struct Hoisted {
  /// Stands in a window for the order of its input, which is not known until all expressions have been seen.
  static constexpr std::string_view kInputOrder = "\x01";

  ComputedColumns aggregates;
  ComputedColumns windows;
  std::span<const std::pair<Identifier, Window>> named_windows;
  /// SQL that every aggregate's rows must meet, or nothing.
  std::string only_where;
};

/// Translates the expressions of one clause, and knows what names mean there. Everything here throws SqlMistake.
///
/// scope.cc has the expressions, names.cc finds columns, and hoisting.cc places aggregates and windows.
class Scope final : public Surroundings {
 public:
  /// `clause` names it in messages.
  Scope(QueryTranslator& translator, const Relation& input, const Scope* outer, std::string_view clause)
      : translator_(&translator), input_(&input), outer_(outer), clause_(clause) {}

  /// Without this there can be no aggregates and no windows.
  void HoistInto(Hoisted& hoisted) { hoisted_ = &hoisted; }
  /// Lets names refer to the SELECT list: before the input's columns, or only if it has no such column.
  void SeeAliases(const std::vector<Attribute>& aliases, bool first) {
    aliases_ = &aliases;
    aliases_first_ = first;
  }

  Typed Translate(const Expr& expr);
  /// The parts of a condition that must all be true.
  std::vector<Typed> Conditions(const Expr& condition);
  bool IsGenerator(const Expr& expr) const;
  Typed Generator(const Expr& call);
  /// A column of the input.
  Attribute Find(const Identifier& name) const;
  std::vector<Attribute> Expand(const Expr& star) const;
  SortKey Sorting(const SortItem& item, const Typed& key) const;

  Typed Aggregate(const Expr& call, const Aggregation& aggregation) override;
  Typed Apply(const Expr& lambda, std::span<const Typed> parameters) override;
  std::string ParameterName(size_t position) const override;

 private:
  Emitter& emitter() const { return translator_->emitter(); }

  Typed Dispatch(const Expr& expr);
  Typed TranslateCast(const Expr& cast);
  Typed TranslateCall(const Expr& call, bool as_generator);
  const Function& FunctionOf(const Expr& call, bool as_generator) const;
  Expr WithoutStars(const Expr& call) const;
  Relation Subquery(const Expr& expr, size_t columns);
  Typed InSubquery(const Expr& in);

  Typed Column(const Expr& column);
  std::optional<Typed> Resolve(const Expr& column) const;
  std::optional<Typed> ResolveAmong(std::span<const Attribute> columns, const Expr& column) const;
  [[noreturn]] void UnknownColumn(const std::string& name, const Place& place) const;

  const Window& WindowOf(const Expr& call) const;
  std::string WindowSql(const Expr& call, const Aggregation& aggregation, std::string& argument_order);
  std::string FrameSql(const Window& window, const Expr& call, std::span<const Typed> keys);
  std::string FilterSql(const Expr& call, const Aggregation& aggregation);

  QueryTranslator* translator_;
  const Relation* input_;
  const Scope* outer_;
  std::string_view clause_;
  Hoisted* hoisted_ = nullptr;
  const std::vector<Attribute>* aliases_ = nullptr;
  bool aliases_first_ = false;
  /// Of the lambdas around the expression, the innermost last.
  std::vector<Attribute> parameters_;
  int lambda_depth_ = 0;
  /// An odd number of NOTs is above the expression, with nothing but AND and OR between.
  bool negated_ = false;
};

/// Spark's timestamps have no nanoseconds. A column keeps them only while it is passed on by `*`.
Typed InMicroseconds(Emitter& emitter, const Typed& value);

}  // namespace assay::sparksql
