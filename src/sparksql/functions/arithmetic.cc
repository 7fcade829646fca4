#include <algorithm>
#include <cmath>

#include "sparksql/decimal_math.h"
#include "sparksql/functions/families.h"
#include "sparksql/ordering.h"

namespace assay::sparksql {
namespace {

/// Brings both operands to one type, or to two decimal types.
void ConformOperands(Call& call) {
  for (size_t i = 0; i < 2; ++i) {
    if (IsString(call.type(i)) || (IsVoid(call.type(0)) && IsVoid(call.type(1)))) call.Coerce(i, TypeId::kDouble);
    if (!call.type(i).IsNumeric() && !IsVoid(call.type(i))) call.Mismatch(i, "a number");
  }
  NarrowLiteralBesideDecimal(call.args[0], call.args[1]);
  const Type common = CommonType(TypesOf(call.args), false).value_or(Type());
  for (size_t i = 0; i < 2; ++i)
    call.Coerce(i, IsDecimal(common) && !IsVoid(call.type(i)) ? AsDecimal(call.type(i)) : common);
}

/// `operation` takes two decimals and the result's scale.
template <typename Operation>
Typed OnDecimals(const Call& call, const Type& result, Operation operation) {
  return call.Strict(result, [=, left = call.type(0).scale, right = call.type(1).scale](const Args& a) {
    return FitDecimal(operation(Decimal{a.Unscaled(0), left}, Decimal{a.Unscaled(1), right}, result.scale), result);
  });
}

Typed Infix(const Call& call, const Type& result) { return Plain(result, JoinSql(call.args, " " + call.name() + " ")); }

/// For `+`, `-` and `*` on operands of one type. Integers wrap around.
template <typename Operation>
Typed OnBinaryNumbers(const Call& call) {
  const Type& type = call.type(0);
  if (!AllConstant(call.args) && type.id == TypeId::kDouble) return Infix(call, type);
  if (!AllConstant(call.args) && type.id < TypeId::kLong) {
    const int64_t half = int64_t{1} << (type.Bits() - 1);
    return Plain(type, fmt::format("(({} + {}) & {}) - {}", Infix(call, type).sql, half, (2 * half) - 1, half));
  }
  if (type.IsIntegral()) {
    return call.Strict(type, [type](const Args& a) {
      const uint64_t result = Operation()(static_cast<uint64_t>(a.Int(0)), static_cast<uint64_t>(a.Int(1)));
      return IntCell(WrapAround(static_cast<int64_t>(result), type));
    });
  }
  return call.Strict(type, [is_float = type.id == TypeId::kFloat](const Args& a) {
    const double result = Operation()(a.Real(0), a.Real(1));
    return Cell(is_float ? static_cast<float>(result) : result);
  });
}

bool HasInterval(const Call& call) { return IsInterval(call.type(0)) || IsInterval(call.type(1)); }

Typed ScaleInterval(Call& call) {
  const bool divides = call.name() == "/";
  if (!divides && IsInterval(call.type(1))) std::swap(call.args[0], call.args[1]);
  if (!call.type(1).IsIntegral()) Unsupported(call.place(), "an interval times or over anything but an integer");
  const bool months = IsMonths(call.type(0));
  return call.Strict(months ? MonthsType() : DurationType(kMicrosPerSecond), [=](const Args& a) {
    const std::optional<Decimal> size = (divides ? Divide : Multiply)({a.Int(0), 0}, {a.Int(1), 0}, 0);
    if (!size || !size->FitsPrecision(months ? 9 : 18)) throw BadValue("an interval overflows or is divided by zero");
    return IntCell(static_cast<int64_t>(size->unscaled));
  });
}

template <typename Operation>
Typed AddOrSubtract(Call& call) {
  if (HasInterval(call) || IsTime(call.type(0)) || IsTime(call.type(1))) return AddTimes(call);
  ConformOperands(call);
  if (!IsDecimal(call.type(0))) return OnBinaryNumbers<Operation>(call);
  const Type& a = call.type(0);
  const Type& b = call.type(1);
  const int scale = std::max(a.scale, b.scale);
  const int precision = std::max(a.precision - a.scale, b.precision - b.scale) + scale + 1;
  const Type result = AdjustedDecimal(precision, scale);
  if (precision <= kMostDecimalDigits && !AllConstant(call.args)) {
    for (size_t i = 0; i < 2; ++i) call.Coerce(i, result);
    return Infix(call, result);
  }
  return OnDecimals(call, result, [](const Decimal& x, const Decimal& y, int digits) {
    return Add(x, {Operation()(Int128{0}, y.unscaled), y.scale}, digits);
  });
}

Typed Times(Call& call) {
  if (HasInterval(call)) return ScaleInterval(call);
  ConformOperands(call);
  if (!IsDecimal(call.type(0))) return OnBinaryNumbers<std::multiplies<>>(call);
  const int precision = call.type(0).precision + call.type(1).precision + 1;
  const Type result = AdjustedDecimal(precision, call.type(0).scale + call.type(1).scale);
  if (precision > kMostDecimalDigits || AllConstant(call.args)) return OnDecimals(call, result, Multiply);
  return Plain(result, fmt::format("{0}::{2} * {1}::{2}", call.args[0].sql, call.args[1].sql, CarrierName(result)));
}

Typed Over(Call& call) {
  if (IsInterval(call.type(0))) return ScaleInterval(call);
  if (IsDecimal(call.type(0)) || IsDecimal(call.type(1))) ConformOperands(call);
  if (IsDecimal(call.type(0))) {
    const Type& a = call.type(0);
    const Type& b = call.type(1);
    const int scale = std::max(6, a.scale + b.precision + 1);
    return OnDecimals(call, AdjustedDecimal(a.precision - a.scale + b.scale + scale, scale), Divide);
  }
  for (size_t i = 0; i < 2; ++i) call.Coerce(i, TypeId::kDouble);
  // DuckDB is set up to give null for a division by zero.
  if (!AllConstant(call.args)) return Infix(call, TypeId::kDouble);
  return call.Strict(TypeId::kDouble, [](const Args& a) { return a.Real(1) == 0 ? Cell() : a.Real(0) / a.Real(1); });
}

/// DuckDB stops on the least bigint over -1.
bool DividesSafely(const Call& call) {
  if (AllConstant(call.args) || !call.type(0).IsIntegral()) return false;
  return call.type(0).id != TypeId::kLong || (call.args[1].constant && call.args[1].value() != IntCell(-1));
}

Typed IntegralDivide(Call& call) {
  ConformOperands(call);
  if (call.type(0).IsFloating()) call.Fail("it takes integers and decimals only");
  if (DividesSafely(call)) return Plain(TypeId::kLong, JoinSql(call.args, " // "));
  for (size_t i = 0; i < 2; ++i) call.Coerce(i, AsDecimal(call.type(i)));
  const auto quotient = [](const Decimal& a, const Decimal& b, int /*scale*/) { return Quotient(a, b); };
  return call.CastTo(OnDecimals(call, Type::DecimalOf(kMostDecimalDigits, 0), quotient), TypeId::kLong);
}

Typed Modulo(Call& call) {
  ConformOperands(call);
  const bool positive = call.name() == "pmod";
  const Type type = call.type(0);
  if (!positive && DividesSafely(call)) return Plain(type, JoinSql(call.args, " % "));
  if (type.IsIntegral()) {
    return call.Strict(type, [=, sum = Type(std::max(type.id, TypeId::kInt))](const Args& a) {
      if (a.Int(1) == 0) return Cell();
      const Int128 rest = Int128{a.Int(0)} % a.Int(1);
      if (!positive || rest >= 0) return IntCell(static_cast<int64_t>(rest));
      return IntCell(WrapAround(static_cast<int64_t>(rest + a.Int(1)), sum) % a.Int(1));
    });
  }
  if (type.IsFloating()) {
    return call.Strict(type, [=](const Args& a) {
      if (a.Real(1) == 0) return Cell();
      const double rest = std::fmod(a.Real(0), a.Real(1));
      const double sum = rest + a.Real(1);
      return Cell(positive && rest < 0 ? std::fmod(type.id == TypeId::kFloat ? static_cast<float>(sum) : sum, a.Real(1))
                                       : rest);
    });
  }
  const Type& other = call.type(1);
  const int scale = std::max(type.scale, other.scale);
  const Type result =
      AdjustedDecimal(std::min(type.precision - type.scale, other.precision - other.scale) + scale, scale);
  return OnDecimals(call, result, [=](const Decimal& a, const Decimal& b, int /*scale*/) {
    const std::optional<Decimal> rest = Remainder(a, b);
    return positive && rest && rest->unscaled < 0 && b.unscaled > 0 ? Add(*rest, b, rest->scale) : rest;
  });
}

/// The unary minus, and `abs`.
Typed Negate(Call& call) {
  if (!call.type(0).IsNumeric() && !IsInterval(call.type(0))) call.Coerce(0, TypeId::kDouble);
  const bool always = call.name() != "abs";
  const Type type = call.type(0);
  if ((type.IsFloating() || IsDecimal(type)) && !AllConstant(call.args)) {
    return Plain(type, fmt::format("{}({})", always ? "-" : "abs", call.args[0].sql));
  }
  return call.Strict(type, [=](const Args& a) -> Cell {
    if (type.IsFloating()) return always ? -a.Real(0) : std::abs(a.Real(0));
    if (IsDecimal(type)) return always || a.Unscaled(0) < 0 ? -a.Unscaled(0) : a.Unscaled(0);
    const auto negated = static_cast<int64_t>(-static_cast<uint64_t>(a.Int(0)));
    return always || a.Int(0) < 0 ? WrapAround(negated, type.IsIntegral() ? type : TypeId::kLong) : a.Int(0);
  });
}

Translator Bitwise(std::string_view format) {
  return [format](Call& call) {
    call.args = Unify(call.emitter, call.args, call.place(), "the operands");
    if (!call.type(0).IsIntegral()) call.Mismatch(0, "an integer");
    return Sql(call.type(0), format)(call);
  };
}

}  // namespace

Functions ArithmeticFunctions() {
  return {
      {"+", "any, any", AddOrSubtract<std::plus<>>},
      {"-", "any, any", AddOrSubtract<std::minus<>>},
      {"*", "any, any", Times},
      {"/", "any, any", Over},
      {"div", "any, any", IntegralDivide},
      {"%, mod, pmod", "any, any", Modulo},
      {"unary -, negative, abs", "any", Negate},
      {"unary +, positive", "number", [](Call& call) { return Retyped(call.args[0], call.type(0)); }},
      {"&", "any, any", Bitwise("{0} & {1}")},
      {"|", "any, any", Bitwise("{0} | {1}")},
      {"^", "any, any", Bitwise("xor({0}, {1})")},
      {"unary ~", "any", Bitwise("~{0}")},
  };
}

}  // namespace assay::sparksql
