#include "sparksql/function.h"

#include <fmt/args.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "sparksql/functions/families.h"
#include "sparksql/syntax/parse.h"

namespace assay::sparksql {
namespace {

struct Parameter {
  std::string kind;
  std::string default_sql;
  bool optional = false;
  bool repeats = false;
};

std::vector<Parameter> ReadParameters(std::string_view text) {
  std::vector<Parameter> parameters;
  if (text.empty()) return parameters;
  for (const std::string& part : SplitAt(text, ',')) {
    const size_t end = std::min(part.size(), part.find_first_of("?=*"));
    const std::string_view mark = std::string_view(part).substr(end);
    parameters.push_back({std::string(Trim(std::string_view(part).substr(0, end))),
                          std::string(mark.starts_with('=') ? mark.substr(1) : ""), !mark.empty(), mark == "*"});
  }
  return parameters;
}

void CheckCount(const Call& call, const std::vector<Parameter>& parameters, size_t given) {
  const auto least = static_cast<size_t>(std::ranges::count(parameters, false, &Parameter::optional));
  const bool open = !parameters.empty() && parameters.back().repeats;
  if (given >= least && (open || given <= parameters.size())) return;
  std::string wanted = CountOf(static_cast<int64_t>(open ? least : parameters.size()), "argument");
  if (open || least < parameters.size()) wanted = (open ? "at least " : fmt::format("{} to ", least)) + wanted;
  call.Fail(fmt::format("it takes {}, not {}", wanted, given));
}

void Conform(Call& call, size_t i, const std::string& kind) {
  const Type& type = call.type(i);
  if (kind == "number") {
    if (!type.IsNumeric()) call.Coerce(i, TypeId::kDouble);
  } else if (kind == "integer") {
    if ((type.IsNumeric() && type.id > TypeId::kInt) || (IsString(type) && !call.args[i].constant)) {
      call.Mismatch(i, "an int");
    }
    call.Coerce(i, TypeId::kInt);
  } else if (kind == "text") {
    if (type.id == TypeId::kBinary) call.Mismatch(i, "a string");
    call.Coerce(i, TypeId::kString);
  } else if (kind == "array") {
    if (type.id != TypeId::kArray) call.Mismatch(i, "an array");
  } else if (kind != "any") {
    call.Coerce(i, Type::Parse(kind));
  }
}

const std::map<std::string, Function>& Registry() {
  static const std::map<std::string, Function> kRegistry = [] {
    std::map<std::string, Function> functions;
    for (const auto family :
         {AggregateFunctions, ArithmeticFunctions, ArrayFunctions, CalendarFunctions, ConditionFunctions,
          FormatFunctions, GeneratorFunctions, HashFunctions, JsonFunctions, NestedFunctions, NumberFunctions,
          PatternFunctions, StatisticFunctions, TextFunctions, TimeArithmeticFunctions, WindowFunctions}) {
      for (const Function& function : family()) {
        for (const std::string& name : SplitAt(function.names, ',')) functions.emplace(Trim(name), function);
      }
    }
    return functions;
  }();
  return kRegistry;
}

bool IsOffered(const Function& function, const Options& options) {
  return function.role != Function::Role::kGriffin || options.griffin_functions;
}

}  // namespace

void Call::Fail(const std::string& problem) const { throw SqlMistake(place(), fmt::format("{}: {}", name(), problem)); }

void Call::Mismatch(size_t i, std::string_view expected) const {
  Fail(fmt::format("argument {} must be {}, not {}", i + 1, expected, NameOf(type(i))));
}

void Call::Coerce(size_t i, const Type& to) {
  if (!CastsImplicitly(type(i), to)) Mismatch(i, "of the type " + NameOf(to));
  args[i] = CastTo(args[i], to);
}

Cell Call::ConstantAt(size_t i) const {
  if (!args[i].constant || args[i].IsNullConstant()) {
    Fail(fmt::format("argument {} must be a constant that is not null", i + 1));
  }
  return args[i].value();
}

std::vector<ExprPtr> Function::DefaultsAfter(size_t given) const {
  const std::vector<Parameter> declared = ReadParameters(parameters);
  std::vector<ExprPtr> defaults;
  for (size_t i = given; i < declared.size() && !declared[i].default_sql.empty(); ++i) {
    defaults.push_back(ParseExpression(Tokenize({declared[i].default_sql})));
  }
  return defaults;
}

Typed Function::Apply(Call& call) const {
  const std::vector<Parameter> declared = ReadParameters(parameters);
  const std::vector<ExprPtr>& written = call.syntax.args;
  const auto is_lambda = [](const ExprPtr& arg) { return arg->kind == Expr::Kind::kLambda; };
  const size_t given = call.args.size() + std::ranges::count_if(written, is_lambda);
  CheckCount(call, declared, given);
  const auto kind_at = [&](size_t i) { return declared[std::min(i, declared.size() - 1)].kind; };
  for (size_t i = 0; i < std::min(given, written.size()); ++i) {
    if (is_lambda(written[i]) == (kind_at(i) == "lambda")) continue;
    call.Fail(fmt::format("argument {} {} be a lambda", i + 1, is_lambda(written[i]) ? "cannot" : "must"));
  }
  for (const ExprPtr& literal : DefaultsAfter(given)) {
    call.args.push_back(Constant(literal->type, Unpack(literal->packed)[0]));
  }
  for (size_t i = 0; i < call.args.size(); ++i) Conform(call, i, kind_at(i));
  return translate(call);
}

const Function* FindFunction(const std::string& name, const Options& options) {
  const auto found = Registry().find(name);
  return found != Registry().end() && IsOffered(found->second, options) ? &found->second : nullptr;
}

std::vector<std::string> FunctionNames(const Options& options) {
  std::vector<std::string> names;
  for (const auto& [name, function] : Registry()) {
    if (IsLetter(name[0]) && name.find(' ') == std::string::npos && IsOffered(function, options)) names.push_back(name);
  }
  return names;
}

Translator Native(Type result, Cell (*compute)(const Args&)) {
  return [result = std::move(result), compute](Call& call) { return call.Strict(result, compute); };
}

Translator Sql(Type result, std::string_view format) {
  return [result = std::move(result), format](Call& call) {
    fmt::dynamic_format_arg_store<fmt::format_context> args;
    for (const Typed& arg : call.args) args.push_back(arg.sql);
    return Plain(result, fmt::vformat(format, args));
  };
}

void RequireModestSize(std::string_view function, Int128 size) {
  constexpr int64_t kLargest = int64_t{1} << 24;
  if (size > kLargest) throw BadValue("{} would make a value of more than {} elements or bytes", function, kLargest);
}

}  // namespace assay::sparksql
