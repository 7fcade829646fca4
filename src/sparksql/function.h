#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sparksql/cast.h"
#include "sparksql/emitter.h"
#include "sparksql/syntax/tree.h"

namespace assay::sparksql {

/// One of DuckDB's aggregate or window functions, before the call's DISTINCT, FILTER and OVER are added.
struct Aggregation {
  enum class Order : uint8_t {
    kNone,
    kOfArguments,  // it takes its values in the order of the rows
    kOfRows,       // it numbers or steps through a window's rows, so ties must be broken
  };

  std::string function;
  std::string arguments;
  Type type;
  Order order = Order::kNone;
  /// Rows for which this SQL is not true are left out.
  std::string only_where;
  /// Sort terms that go before the order of the rows.
  std::string sort_first;
  bool ignore_nulls = false;
};

/// What a function may ask of the query around it.
class Surroundings {
 public:
  virtual ~Surroundings() = default;
  /// The column that holds the result.
  virtual Typed Aggregate(const Expr& call, const Aggregation& aggregation) = 0;
  /// The body of a lambda whose parameters have these values.
  virtual Typed Apply(const Expr& lambda, std::span<const Typed> parameters) = 0;
  /// A name for a parameter of one of DuckDB's lambdas that hides none in use.
  virtual std::string ParameterName(size_t position) const = 0;
};

/// A call being translated. Its arguments already have the types that the function's row names.
struct Call {
  Emitter& emitter;
  Surroundings& surroundings;
  const Expr& syntax;
  /// Without lambdas.
  std::vector<Typed> args;

  const std::string& name() const { return syntax.name; }
  const Place& place() const { return syntax.place; }
  const Type& type(size_t i) const { return args[i].type; }
  const TimeZone& zone() const { return emitter.options().zone; }

  [[noreturn]] void Fail(const std::string& problem) const;
  /// Fails, saying what argument `i` must be.
  [[noreturn]] void Mismatch(size_t i, std::string_view expected) const;
  /// Casts argument `i` if Spark would do so unasked, and otherwise fails.
  void Coerce(size_t i, const Type& to);
  Typed CastTo(const Typed& value, const Type& to) const { return Cast(emitter, value, to, place()); }
  /// The value of an argument that must be a constant other than null.
  Cell ConstantAt(size_t i) const;
  int64_t IntAt(size_t i) const { return std::get<int64_t>(ConstantAt(i)); }
  std::string TextAt(size_t i) const { return std::string(std::get<std::string_view>(ConstantAt(i))); }

  /// A kernel over all the arguments, which gives null if any is null.
  Typed Strict(const Type& result, Compute compute) const {
    return emitter.Native(name(), result, args, std::move(compute));
  }
  Typed SeeingNulls(const Type& result, Compute compute) const {
    return emitter.Native(name(), result, args, std::move(compute), Kernel::Form::kSeesNulls);
  }
  Typed Aggregate(const Aggregation& aggregation) const { return surroundings.Aggregate(syntax, aggregation); }

  /// A way for a kernel to get what `make` makes of the text in argument `i`: once if that is constant, and otherwise
  /// whenever it changes. `make` throws BadValue.
  template <typename T>
  std::function<const T&(const Args&)> Prepared(size_t i, T (*make)(const std::string&)) const {
    if (args[i].constant && !args[i].IsNullConstant()) {
      try {
        return [made = std::make_shared<T>(make(TextAt(i)))](const Args&) -> const T& { return *made; };
      } catch (const BadValue& mistake) {
        Fail(mistake.what());
      }
    }
    return [i, make](const Args& a) -> const T& {
      thread_local std::tuple<std::unique_ptr<T>, std::string, decltype(make)> last;
      if (auto& [made, text, maker] = last; maker != make || text != a.Text(i)) {
        last = {std::make_unique<T>(make(std::string(a.Text(i)))), std::string(a.Text(i)), make};
      }
      return *std::get<0>(last);
    };
  }
};

using Translator = std::function<Typed(Call&)>;

/// A row of the tables in functions/.
struct Function {
  enum class Role : uint8_t {
    kScalar,
    kGriffin,    // a scalar that only Griffin's jobs have
    kAggregate,  // with or without OVER
    kWindow,     // with OVER only
    kGenerator,  // gives an array of structs, each of which becomes a row
  };

  /// With commas between them.
  std::string_view names;
  /// With commas between them, each a type or one of `any`, `number`, `integer` (an int at most), `text` (a string,
  /// but not from a binary), `array` and `lambda`. After that, `?` makes it optional, `=VALUE` gives it a default, and
  /// `*` lets it occur any number of times.
  std::string_view parameters;
  Translator translate;
  Role role = Role::kScalar;

  /// The defaults that complete a call with `given` arguments.
  std::vector<ExprPtr> DefaultsAfter(size_t given) const;
  /// Checks the number of arguments, adds defaults, casts, and translates.
  Typed Apply(Call& call) const;
};

using Functions = std::vector<Function>;

/// Null if there is none.
const Function* FindFunction(const std::string& name, const Options& options);
std::vector<std::string> FunctionNames(const Options& options);

/// For a row whose kernel needs nothing but the values of its arguments, and gives null if any is null.
Translator Native(Type result, Cell (*compute)(const Args&));
/// For a row that one of DuckDB's functions or operators serves. `{0}` is the first argument.
Translator Sql(Type result, std::string_view format);

}  // namespace assay::sparksql
