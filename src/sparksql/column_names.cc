#include "sparksql/column_names.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/unicode.h"
#include "sparksql/function.h"

namespace assay::sparksql {
namespace {

/// A call that Spark does not print as `name(arguments)`. `{0}` and `{1}` are its first two arguments, and `{2}` is
/// all but the first.
struct Spelling {
  std::string_view function;
  std::string_view format;
};

constexpr auto kSpellings = std::to_array<Spelling>({
    {"not", "(NOT {0})"},
    {"unary -", "(- {0})"},
    {"unary +", "(+ {0})"},
    {"unary ~", "~{0}"},
    {"isnull", "({0} IS NULL)"},
    {"isnotnull", "({0} IS NOT NULL)"},
    {"in", "({0} IN ({2}))"},
    {"like", "{0} LIKE {1}"},
    {"rlike", "RLIKE({0}, {1})"},
    {"if", "(IF({0}, {2}))"},
    {"[]", "{0}[{1}]"},
    {"div", "({0} div {1})"},
    {"extract", "extract({0} FROM {1})"},
});

/// Spark prints these in capitals.
constexpr auto kMathematical =
    std::to_array<std::string_view>({"ceil", "floor", "exp", "log2", "log10", "power", "sqrt", "signum"});

class Printer {
 public:
  explicit Printer(const Options& options) : options_(&options) {}

  std::string Print(const Expr& expr) const {
    switch (expr.kind) {
      case Expr::Kind::kLiteral:
        return expr.name;
      case Expr::Kind::kColumn:
        return expr.parts.back();
      case Expr::Kind::kStar:
        return "1";
      case Expr::Kind::kField:
        return Print(*expr.args[0]) + "." + expr.name;
      case Expr::Kind::kCast:
        if (expr.name == "literal") return fmt::format("{} '{}'", ToUpper(expr.type.ToString()), Print(*expr.args[0]));
        return fmt::format("{}({} AS {})", ToUpper(expr.name), Print(*expr.args[0]), ToUpper(expr.type.ToString()));
      case Expr::Kind::kCall:
        // BETWEEN prints its value twice, and nobody types a name this long.
        return Abbreviate(PrintCall(expr), 10'000);
      case Expr::Kind::kLambda:
        return fmt::format("lambdafunction({}, {})", Print(*expr.args[0]), fmt::join(expr.parts, ", "));
      case Expr::Kind::kInQuery:
        return fmt::format("({} IN (listquery()))", Print(*expr.args[0]));
      default:
        return expr.kind == Expr::Kind::kExists ? "exists()" : "scalarsubquery()";
    }
  }

 private:
  static std::string PrintCase(const std::vector<std::string>& args) {
    std::string text = "CASE";
    for (size_t i = 0; i + 1 < args.size(); i += 2) text += fmt::format(" WHEN {} THEN {}", args[i], args[i + 1]);
    return text + (args.size() % 2 == 1 ? " ELSE " + args.back() : "") + " END";
  }

  std::string PrintCall(const Expr& call) const {
    std::vector<std::string> args;
    args.reserve(call.args.size());
    for (const ExprPtr& arg : call.args) args.push_back(Print(*arg));
    for (const ExprPtr& arg : FindFunction(call.name, *options_)->DefaultsAfter(args.size()))
      args.push_back(Print(*arg));
    if (call.name == "case when") return PrintCase(args);
    if (call.name == "between and") return fmt::format("(({0} >= {1}) AND ({0} <= {2}))", args[0], args[1], args[2]);
    if (const auto* spelling = std::ranges::find(kSpellings, call.name, &Spelling::function);
        spelling != kSpellings.end()) {
      return fmt::format(fmt::runtime(spelling->format), args[0], args.size() > 1 ? args[1] : "",
                         fmt::to_string(fmt::join(std::span(args).subspan(1), ", ")));
    }
    if (call.name == "and" || call.name == "or" || call.name[0] < 'a' || call.name == "|") {
      std::string text = args[0];
      for (size_t i = 1; i < args.size(); ++i) text = fmt::format("({} {} {})", text, ToUpper(call.name), args[i]);
      return text;
    }
    return fmt::format(
        "{}({}{}){}{}", std::ranges::count(kMathematical, call.name) > 0 ? ToUpper(call.name) : call.name,
        call.distinct ? "DISTINCT " : "", fmt::join(args, ", "),
        call.filter ? fmt::format(" FILTER (WHERE {})", Print(*call.filter)) : "", call.over ? " OVER (...)" : "");
  }

  const Options* options_;
};

}  // namespace

std::string DefaultName(const Expr& expr, const Options& options) {
  if (expr.kind == Expr::Kind::kField) return expr.name;
  const Expr* inner = &expr;
  while (inner->kind == Expr::Kind::kCast && inner->name != "literal") inner = inner->args[0].get();
  return Printer(options).Print(inner->kind == Expr::Kind::kColumn ? *inner : expr);
}

}  // namespace assay::sparksql
