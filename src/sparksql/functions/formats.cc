#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/unicode.h"
#include "column/to_text.h"
#include "sparksql/decimal_math.h"
#include "sparksql/functions/families.h"

namespace assay::sparksql {
namespace {

std::string WithThousands(std::string number) {
  for (size_t at = std::min(number.find('.'), number.size()); at > 3; at -= 3) number.insert(at - 3, ",");
  return number;
}

/// Java's DecimalFormat rounds a double's exact value, but shows no more digits than the shortest.
std::string FixedHalfEven(double value, int places) {
  const Digits shortest = Digits::Of(value);
  if (std::ssize(shortest.digits) - shortest.point <= places) return shortest.Fixed(places);
  return fmt::format("{:.{}f}", std::abs(value), places);
}

Typed FormatNumber(Call& call) {
  if (IsString(call.type(1))) Unsupported(call.place(), "format_number with a pattern");
  if (!call.type(0).IsNumeric()) call.Mismatch(0, "a number");
  call.Coerce(1, TypeId::kInt);
  return call.Strict(TypeId::kString, [type = call.type(0)](const Args& a) {
    if (a.Int(1) < 0) return Cell();
    RequireModestSize("format_number", a.Int(1));
    constexpr int64_t kMostPlacesOfDouble = 340;
    const auto places = static_cast<int>(IsDecimal(type) ? a.Int(1) : std::min(a.Int(1), kMostPlacesOfDouble));
    if (!type.IsFloating()) {
      const Digits exact = Digits::Of(Decimal{IsDecimal(type) ? a.Unscaled(0) : a.Int(0), type.scale});
      return a.Keep((exact.negative ? "-" : "") + WithThousands(exact.Rounded(places, true).Fixed(places)));
    }
    if (std::isnan(a.Real(0))) return Cell("NaN");
    const std::string magnitude = std::isinf(a.Real(0)) ? "∞" : WithThousands(FixedHalfEven(a.Real(0), places));
    return a.Keep((std::signbit(a.Real(0)) ? "-" : "") + magnitude);
  });
}

/// Some text, and then one of Java's format specifiers unless `conversion` is 0.
struct Piece {
  std::string text;
  char conversion = 0;
  size_t argument = 0;
  Type type;
  std::string flags;
  int64_t width = 0;
  std::optional<int> precision;

  bool Has(char flag) const { return flags.find(flag) != std::string::npos; }
  std::string Write(const Cell& value) const;
  std::string WriteNumber(const Cell& value) const;
};

std::string Piece::WriteNumber(const Cell& value) const {
  const double* real = std::get_if<double>(&value);
  if (real != nullptr && std::isnan(*real)) return "NaN";
  const bool negative = conversion != 'x' && (real != nullptr ? std::signbit(*real) : std::get<int64_t>(value) < 0);
  std::string sign = negative ? "-" : (Has('+') ? "+" : (Has(' ') ? " " : ""));
  if (real != nullptr && std::isinf(*real)) return (Has('+') || negative ? sign : "") + "Infinity";
  std::string digits;
  if (conversion == 'x') {
    digits = fmt::format("{:x}", static_cast<uint64_t>(std::get<int64_t>(value)) & (UINT64_MAX >> (64 - type.Bits())));
  } else if (real != nullptr) {
    digits = Digits::Of(*real).Rounded(precision.value_or(6), false).Fixed(precision.value_or(6));
  } else {
    digits = Digits::Of(Decimal{std::get<int64_t>(value), 0}).Fixed(0);
  }
  if (Has(',')) digits = WithThousands(digits);
  if (Has('0')) sign.append(std::max<int64_t>(0, width - std::ssize(sign) - std::ssize(digits)), '0');
  return sign + digits;
}

std::string Piece::Write(const Cell& value) const {
  const bool as_text = conversion == 's' || IsNull(value);
  std::string written = as_text ? ToText(type, value) : WriteNumber(value);
  // Java counts UTF-16 units.
  int64_t units = 0;
  size_t end = 0;
  while (end < written.size() && (!as_text || !precision || units < *precision)) {
    units += NextCodePoint(written, end) > 0xFFFF ? 2 : 1;
  }
  written.resize(end);
  return written.insert(Has('-') ? end : 0, std::max<int64_t>(0, width - units), ' ');
}

std::string_view TakeWhile(std::string_view& text, std::string_view allowed) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(allowed));
  text.remove_prefix(taken.size());
  return taken;
}

/// `rest` follows a percent sign.
void ReadSpecifier(const Call& call, std::string_view& rest, size_t& next_argument, Piece& piece) {
  constexpr std::string_view kDigits = "0123456789";
  constexpr int64_t kWidest = 10'000;
  const auto take_number = [&] { return std::min(ParseInt(TakeWhile(rest, kDigits)).value_or(0), kWidest); };
  const size_t after_digits = rest.find_first_not_of(kDigits);
  const bool numbered = after_digits != std::string_view::npos && rest[after_digits] == '$';
  piece.argument = numbered ? take_number() : next_argument++;
  rest.remove_prefix(numbered ? 1 : 0);
  piece.flags = TakeWhile(rest, "-+ 0,");
  piece.width = take_number();
  if (!TakeWhile(rest, ".").empty()) piece.precision = take_number();
  if (rest.empty() || std::string_view("sdfx").find(rest[0]) == std::string_view::npos || piece.width == kWidest) {
    Unsupported(call.place(), "this format in " + call.name(), "it has %s, %d, %f and %x, with flags and widths");
  }
  piece.conversion = rest[0];
  rest.remove_prefix(1);
  if (piece.argument == 0 || piece.argument >= call.args.size()) call.Fail("the format needs more arguments");
  const Type& type = piece.type = call.type(piece.argument);
  if (IsVoid(type)) return;
  if (piece.conversion == 'f' && !type.IsFloating()) call.Mismatch(piece.argument, "a double");
  if (piece.conversion != 'f' && piece.conversion != 's' && !type.IsIntegral())
    call.Mismatch(piece.argument, "an integer");
  // Spark would show how it holds other values.
  if (!type.IsNumeric() && !IsString(type) && !IsBoolean(type)) call.Mismatch(piece.argument, "a string or a number");
}

Typed FormatString(Call& call) {
  const std::string format = call.TextAt(0);
  std::vector<Piece> pieces(1);
  size_t next_argument = 1;
  for (std::string_view rest = format; !rest.empty();) {
    const char c = rest[0];
    rest.remove_prefix(1);
    if (c != '%') {
      pieces.back().text += c;
    } else if (rest.starts_with('%') || rest.starts_with('n')) {
      pieces.back().text += rest[0] == 'n' ? '\n' : '%';
      rest.remove_prefix(1);
    } else {
      ReadSpecifier(call, rest, next_argument, pieces.back());
      pieces.emplace_back();
    }
  }
  return call.SeeingNulls(TypeId::kString, [pieces](const Args& a) {
    std::string text;
    for (const Piece& piece : pieces)
      text += piece.text + (piece.conversion != 0 ? piece.Write(a[piece.argument]) : "");
    return a.Keep(std::move(text));
  });
}

}  // namespace

Functions FormatFunctions() {
  return {
      {"format_number", "any, any", FormatNumber},
      {"format_string, printf", "string, any*", FormatString},
  };
}

}  // namespace assay::sparksql
