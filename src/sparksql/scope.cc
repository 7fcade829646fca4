#include "sparksql/scope.h"

#include <algorithm>

#include "base/suggest.h"
#include "base/text.h"
#include "sparksql/functions/families.h"
#include "sparksql/ordering.h"

namespace assay::sparksql {
namespace {

Type WithoutNanoseconds(Type type) {
  for (Field& child : type.children) child.type = WithoutNanoseconds(child.type);
  return type.id == TypeId::kTimestamp ? Type(TypeId::kTimestamp) : type;
}

bool IsStar(const ExprPtr& expr) { return expr->kind == Expr::Kind::kStar; }

}  // namespace

Typed InMicroseconds(Emitter& emitter, const Typed& value) {
  return Cast(emitter, value, WithoutNanoseconds(value.type), {});
}

Typed Scope::Translate(const Expr& expr) {
  const bool negated = negated_;
  const bool logical = expr.IsCall("and") || expr.IsCall("or") || expr.kind == Expr::Kind::kInQuery;
  negated_ = expr.IsCall("not") ? !negated : negated && logical;
  translator_->Descend(1, expr.place);
  Typed value = Dispatch(expr);
  translator_->Descend(-1, expr.place);
  negated_ = negated;
  translator_->Charge(value.sql.size(), expr.place);
  return value;
}

Typed Scope::Dispatch(const Expr& expr) {
  switch (expr.kind) {
    case Expr::Kind::kLiteral: {
      Typed literal = Constant(expr.type, Unpack(expr.packed)[0]);
      literal.literal = true;
      return literal;
    }
    case Expr::Kind::kColumn:
      return Column(expr);
    case Expr::Kind::kField:
      return MemberOf(emitter(), Translate(*expr.args[0]), expr.name, expr.place);
    case Expr::Kind::kCast:
      return TranslateCast(expr);
    case Expr::Kind::kSubquery: {
      const Relation result = Subquery(expr, 1);
      const Typed value = InMicroseconds(emitter(), result.columns[0].value);
      return Plain(value.type, fmt::format("SELECT {} FROM {}", value.sql, result.sql));
    }
    case Expr::Kind::kExists:
      return Plain(TypeId::kBoolean, fmt::format("EXISTS (SELECT 1 FROM {})", Subquery(expr, 0).sql));
    // Spark moves each NOT inwards, and then makes both IN and NOT IN false where the standard says null.
    case Expr::Kind::kInQuery:
      return Plain(TypeId::kBoolean, fmt::format("coalesce({}, {})", InSubquery(expr).sql, negated_));
    case Expr::Kind::kCall:
      return TranslateCall(expr, false);
    default:
      throw SqlMistake(expr.place,
                       fmt::format("{} cannot stand here", expr.kind == Expr::Kind::kStar ? "*" : "a lambda"));
  }
}

std::vector<Typed> Scope::Conditions(const Expr& condition) {
  std::vector<Typed> parts;
  if (condition.IsCall("and")) {
    for (const ExprPtr& operand : condition.args) std::ranges::move(Conditions(*operand), std::back_inserter(parts));
    return parts;
  }
  const Typed value = condition.kind == Expr::Kind::kInQuery ? InSubquery(condition) : Translate(condition);
  if (!CastsImplicitly(value.type, TypeId::kBoolean)) {
    throw SqlMistake(condition.place, fmt::format("a condition must be a boolean, not {}", NameOf(value.type)));
  }
  return {Cast(emitter(), value, TypeId::kBoolean, condition.place)};
}

Typed Scope::TranslateCast(const Expr& cast) {
  const CastMode mode = cast.name == "try_cast" ? CastMode::kTry : CastMode::kLenient;
  const Typed value = Cast(emitter(), Translate(*cast.args[0]), cast.type, cast.place, mode);
  if (cast.name == "literal" && value.IsNullConstant()) {
    throw SqlMistake(cast.place, fmt::format("\"{}\" is not a {}", cast.args[0]->name, cast.type.ToString()));
  }
  return Retyped(value, cast.type);
}

bool Scope::IsGenerator(const Expr& expr) const {
  const Function* function = expr.kind == Expr::Kind::kCall ? FindFunction(expr.name, emitter().options()) : nullptr;
  return function != nullptr && function->role == Function::Role::kGenerator;
}

Typed Scope::Generator(const Expr& call) { return TranslateCall(call, true); }

const Function& Scope::FunctionOf(const Expr& call, bool as_generator) const {
  using enum Function::Role;
  const Function* function = FindFunction(call.name, emitter().options());
  if (function == nullptr) {
    const std::string hint = Suggest(call.name, FunctionNames(emitter().options()));
    Unsupported(call.place, "the function " + call.name,
                hint.starts_with("did") ? hint : "docs/sql.md lists the functions");
  }
  const auto require = [&](bool condition, std::string_view problem) {
    if (!condition) throw SqlMistake(call.place, fmt::format("{} {}", call.name, problem));
  };
  const Function::Role role = function->role;
  require(!as_generator || role == kGenerator, "is not a generator such as explode");
  require(as_generator || role != kGenerator, "makes rows, so it must be a whole item of SELECT, or in a LATERAL VIEW");
  require(role != kWindow || call.over, "needs OVER");
  require(!call.over || role == kWindow || role == kAggregate, "cannot have OVER");
  require(!(call.distinct || call.filter) || (role == kAggregate && !call.over), "cannot have DISTINCT or FILTER here");
  const bool picks = call.name.starts_with("first") || call.name.starts_with("last") || call.name == "any_value";
  require(!call.ignore_nulls || (picks && role == kAggregate) || call.name == "lag" || call.name == "lead",
          "cannot have IGNORE NULLS");
  return *function;
}

Expr Scope::WithoutStars(const Expr& call) const {
  Expr expanded = call;
  expanded.args.clear();
  expanded.parts.clear();
  for (size_t i = 0; i < call.args.size(); ++i) {
    const ExprPtr& arg = call.args[i];
    if (!IsStar(arg)) {
      expanded.args.push_back(arg);
      expanded.parts.push_back(i < call.parts.size() ? call.parts[i] : "");
      continue;
    }
    for (const Attribute& column : Expand(*arg)) {
      Expr name{.kind = Expr::Kind::kColumn, .place = arg->place, .parts = arg->parts};
      if (name.parts.empty() && !column.qualifier.empty()) name.parts = {column.qualifier};
      name.parts.push_back(column.name);
      expanded.args.push_back(std::make_shared<const Expr>(std::move(name)));
      expanded.parts.emplace_back();
    }
  }
  return expanded;
}

Typed Scope::TranslateCall(const Expr& call, bool as_generator) {
  const Function& function = FunctionOf(call, as_generator);
  if (call.name == "count" && !call.distinct && call.args.size() == 1 && IsStar(call.args[0])) {
    if (!call.args[0]->parts.empty()) throw SqlMistake(call.place, "count cannot take a table's *; name its columns");
    return Aggregate(call, {"count", "*", TypeId::kLong});
  }
  if (std::ranges::any_of(call.args, IsStar)) return TranslateCall(WithoutStars(call), as_generator);
  // An aggregate is over the input, whatever the SELECT list calls its results.
  const bool aliases_first = aliases_first_;
  aliases_first_ = aliases_first && (function.role != Function::Role::kAggregate || call.over);
  Call translated{emitter(), *this, call};
  for (const ExprPtr& arg : call.args) {
    if (arg->kind != Expr::Kind::kLambda) translated.args.push_back(Translate(*arg));
  }
  Typed result = function.Apply(translated);
  aliases_first_ = aliases_first;
  result.literal = false;
  return result;
}

Typed Scope::Apply(const Expr& lambda, std::span<const Typed> parameters) {
  const size_t outside = parameters_.size();
  for (size_t i = 0; i < lambda.parts.size(); ++i) parameters_.push_back({lambda.parts[i], parameters[i]});
  ++lambda_depth_;
  Typed body = Translate(*lambda.args[0]);
  --lambda_depth_;
  parameters_.resize(outside);
  return body;
}

std::string Scope::ParameterName(size_t position) const { return fmt::format("p{}_{}", lambda_depth_, position); }

/// `columns` is how many it must have, or 0 for any number.
Relation Scope::Subquery(const Expr& expr, size_t columns) {
  if (lambda_depth_ > 0) Unsupported(expr.place, "a subquery in a lambda");
  Relation result = translator_->TranslateQuery(*expr.query, this);
  if (columns > 0 && result.columns.size() != columns) {
    throw SqlMistake(expr.place, fmt::format("this subquery must have {}, not {}",
                                             CountOf(static_cast<int64_t>(columns), "column"), result.columns.size()));
  }
  return result;
}

Typed Scope::InSubquery(const Expr& in) {
  const Relation result = Subquery(in, in.args.size());
  std::string equal;
  for (size_t i = 0; i < in.args.size(); ++i) {
    std::vector sides = {Translate(*in.args[i]), InMicroseconds(emitter(), result.columns[i].value)};
    sides = Unify(emitter(), sides, in.place, "the two sides of IN");
    for (Typed& side : sides) side = Comparable(emitter(), side, in.place);
    if (in.args.size() == 1) {
      return Plain(TypeId::kBoolean, fmt::format("{} IN (SELECT {} FROM {})", sides[0].sql, sides[1].sql, result.sql));
    }
    equal += (i > 0 ? " AND " : "") + JoinSql(sides, " = ");
  }
  return Plain(TypeId::kBoolean, fmt::format("CASE WHEN EXISTS (SELECT 1 FROM {0} WHERE {1}) THEN true "
                                             "WHEN NOT EXISTS (SELECT 1 FROM {0} WHERE ({1}) IS NULL) THEN false END",
                                             result.sql, equal));
}

}  // namespace assay::sparksql
