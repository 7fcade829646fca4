#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sparksql/kernel.h"
#include "sparksql/options.h"
#include "sparksql/syntax/place.h"
#include "sparksql/types.h"

namespace assay::sparksql {

/// An expression in DuckDB's SQL, with its type in Spark's.
///
/// The SQL is a column or stands in parentheses. Columns have made-up names that are unique in the query, and only
/// they are in double quotes. So the text shows what an expression reads, and equal expressions have equal texts.
struct Typed {
  std::string sql;
  Type type;
  /// The packed value, if it is known before the query runs.
  std::optional<std::string> constant;
  /// It was written as a literal, which Spark types more narrowly beside a decimal.
  bool literal = false;
  /// Of an integer that was cast to a float, the integer. Spark skips that rounding on the way to a double.
  std::string unrounded;

  /// Of a constant. It borrows from this.
  Cell value() const { return Unpack(constant.value())[0]; }
  bool IsNullConstant() const { return constant && IsNull(value()); }
  bool IsColumn() const { return sql.starts_with('"'); }
};

Typed Constant(const Type& type, const Cell& value);
Typed IntConstant(int64_t value, TypeId type = TypeId::kInt);
Typed Plain(const Type& type, std::string_view sql);
/// The same value, where the two types are held alike.
Typed Retyped(Typed value, const Type& type);
std::string JoinSql(std::span<const Typed> values, std::string_view separator = ", ");
/// The columns that some SQL names, each once and in its quotes.
std::vector<std::string> ColumnsIn(std::string_view sql);
bool AllConstant(std::span<const Typed> values);
std::vector<Type> TypesOf(std::span<const Typed> values);

/// Makes the kernels and names of one query.
class Emitter {
 public:
  explicit Emitter(const Options& options) : options_(options) {}

  const Options& options() const { return options_; }
  std::string NewColumn() { return fmt::format("\"c{}\"", ++columns_); }

  /// A call of `compute`, or its result if the arguments are constant. Calls share a kernel if they have the same
  /// label, types and constants, so `compute` may depend on nothing else.
  Typed Native(std::string_view label, const Type& result, std::span<const Typed> args, Compute compute,
               Kernel::Form form = Kernel::Form::kStrict);
  Typed Native(std::string_view label, const Type& result, const Typed& arg, Compute compute) {
    return Native(label, result, {&arg, 1}, std::move(compute));
  }
  /// SQL for an array as one of DuckDB's lists, and the way back.
  std::string ToList(const Typed& array);
  Typed FromList(const Type& element, const std::string& list);

  std::vector<Kernel> TakeKernels() { return std::move(kernels_); }

 private:
  Typed CallOf(std::string_view label, Kernel kernel, std::span<const Typed> args);

  Options options_;
  int columns_ = 0;
  std::vector<Kernel> kernels_;
  std::map<std::string, std::string> kernel_names_;
};

}  // namespace assay::sparksql
