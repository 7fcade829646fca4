#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"
#include "base/time.h"
#include "base/unicode.h"
#include "column/cell.h"
#include "column/from_text.h"
#include "column/to_text.h"
#include "sparksql/syntax/parser.h"
#include "sparksql/types.h"

namespace assay::sparksql {
namespace {

ExprPtr LiteralOf(const Type& type, const Cell& value, const Place& place, std::string name = {}) {
  Expr literal{.place = place, .name = name.empty() ? ToText(type, value) : std::move(name), .type = type};
  Pack(value, literal.packed);
  return std::make_shared<const Expr>(std::move(literal));
}

ExprPtr NumberLiteral(const std::string& written, const Place& place) {
  const size_t end = written.find_last_of("0123456789.") + 1;
  const std::string digits = written.substr(0, end);
  const std::string suffix = LowerAscii(written.substr(end));
  const std::optional<int64_t> integer = ParseInt(digits);
  if (suffix == "y" || suffix == "s" || suffix == "l") {
    const Type type(suffix == "l" ? TypeId::kLong : (suffix == "s" ? TypeId::kShort : TypeId::kByte));
    if (integer && type.Holds(*integer)) return LiteralOf(type, *integer, place);
  } else if (suffix.empty() && integer) {
    return LiteralOf(Type(TypeId::kInt).Holds(*integer) ? TypeId::kInt : TypeId::kLong, *integer, place);
  } else if (suffix == "d" || suffix == "f" || (suffix.empty() && digits.find_first_of("eE") != std::string::npos)) {
    const double value = suffix == "f" ? TextToFloat(digits).value_or(NAN) : TextToDouble(digits).value_or(NAN);
    if (std::isfinite(value)) return LiteralOf(suffix == "f" ? TypeId::kFloat : TypeId::kDouble, value, place);
  } else if (const std::optional<Decimal> exact = Decimal::Parse(digits)) {
    return LiteralOf(NarrowestDecimal(*exact), exact->unscaled, place);
  }
  throw SqlMistake(place, fmt::format("the number {} does not fit its type", written));
}

struct IntervalUnit {
  std::string_view name;
  /// Months or microseconds.
  int64_t size;
  /// The size of the field that holds it.
  int64_t field;
  bool months = false;
};

constexpr auto kUnits = std::to_array<IntervalUnit>({
    {"year", 12, 12, true},
    {"month", 1, 1, true},
    {"week", 7 * kMicrosPerDay, kMicrosPerDay},
    {"day", kMicrosPerDay, kMicrosPerDay},
    {"hour", 3600 * kMicrosPerSecond, 3600 * kMicrosPerSecond},
    {"minute", 60 * kMicrosPerSecond, 60 * kMicrosPerSecond},
    {"second", kMicrosPerSecond, kMicrosPerSecond},
    {"millisecond", 1000, kMicrosPerSecond},
    {"microsecond", 1, kMicrosPerSecond},
});

const IntervalUnit* FindUnit(const std::string& word) {
  std::string name = LowerAscii(word);
  if (name.ends_with('s')) name.pop_back();
  const auto* unit = std::ranges::find(kUnits, name, &IntervalUnit::name);
  return unit == kUnits.end() ? nullptr : unit;
}

/// `words` are amounts and units in turn.
ExprPtr IntervalLiteral(const std::vector<std::string>& words, const Place& place) {
  Int128 total = 0;
  const IntervalUnit* smallest = nullptr;
  for (size_t i = 0; i < words.size(); i += 2) {
    const IntervalUnit* unit = i + 1 < words.size() ? FindUnit(words[i + 1]) : nullptr;
    const std::optional<Decimal> amount = Decimal::Parse(Trim(words[i]));
    if (unit == nullptr || !amount || !amount->FitsPrecision(18) || amount->scale > (unit->name == "second" ? 6 : 0)) {
      throw SqlMistake(place, "an interval is whole numbers with units, such as INTERVAL 1 DAY 2 HOURS");
    }
    if (smallest != nullptr && smallest->months != unit->months) {
      throw SqlMistake(place, "an interval cannot mix years or months with smaller units");
    }
    total += amount->unscaled * unit->size / PowerOfTen(amount->scale);
    if (total != (unit->months ? static_cast<int32_t>(total) : static_cast<int64_t>(total))) {
      throw SqlMistake(place, "this interval is too long");
    }
    smallest = std::max(smallest, unit);
  }
  if (smallest == nullptr) throw SqlMistake(place, "this interval is empty");
  const Type type = smallest->months ? MonthsType(smallest->field) : DurationType(smallest->field);
  std::string name =
      fmt::format("INTERVAL '{}' {}", static_cast<int64_t>(total / smallest->size), ToUpper(smallest->name));
  return LiteralOf(type, static_cast<int64_t>(total), place, std::move(name));
}

ExprPtr BinaryLiteral(const Token& token) {
  const std::string digits = (token.text.size() % 2 == 0 ? "" : "0") + token.text;
  std::string bytes;
  for (size_t i = 0; i < digits.size(); i += 2) {
    const std::optional<int64_t> byte = ParseInt(digits.substr(i, 2), 16);
    if (!byte || digits[i] == '-') throw SqlMistake(token.place, "a binary literal holds hexadecimal digits only");
    bytes += static_cast<char>(*byte);
  }
  return LiteralOf(TypeId::kBinary, std::string_view(bytes), token.place, fmt::format("X'{}'", ToUpper(digits)));
}

}  // namespace

ExprPtr Parser::TextLiteral(const std::string& text, const Place& place) {
  return LiteralOf(TypeId::kString, std::string_view(text), place);
}

ExprPtr Parser::ReadLiteral() {
  const Place place = Peek().place;
  const auto kind_at = [&](size_t ahead, Token::Kind kind) { return Peek(ahead).kind == kind; };
  if (kind_at(At("-") ? 1 : 0, Token::Kind::kNumber)) return ReadNumber();
  if (kind_at(0, Token::Kind::kString)) {
    std::string text;
    while (kind_at(0, Token::Kind::kString)) text += Advance().text;
    return TextLiteral(text, place);
  }
  if (Take("null")) return LiteralOf(NullType(), {}, place, "NULL");
  if (AtAny("true false")) return LiteralOf(TypeId::kBoolean, int64_t{Advance().text.size() == 4 ? 1 : 0}, place);
  if (At("interval")) {
    const size_t amount = AtAny("+ -", 1) ? 2 : 1;
    const bool has_unit = kind_at(amount + 1, Token::Kind::kWord) && FindUnit(Peek(amount + 1).text) != nullptr;
    if (has_unit || kind_at(1, Token::Kind::kString)) return ReadInterval();
  }
  if (!kind_at(0, Token::Kind::kWord) || !kind_at(1, Token::Kind::kString)) return nullptr;
  if (Take("x")) return BinaryLiteral(Advance());
  if (!AtAny("date timestamp")) return nullptr;
  const Type type = Type::Parse(Advance().text);
  return Finish({.kind = Expr::Kind::kCast, .place = place, .name = "literal", .args = {ReadLiteral()}, .type = type});
}

ExprPtr Parser::ReadNumber() {
  const std::string sign = Take("-") ? "-" : "";
  const Token& number = Advance();
  return NumberLiteral(sign + number.text, number.place);
}

ExprPtr Parser::ReadInterval() {
  const Place place = Advance().place;
  std::vector<std::string> words;
  while (true) {
    const size_t sign = AtAny("+ -") ? 1 : 0;
    const bool has_amount = Peek(sign).kind == Token::Kind::kNumber || Peek(sign).kind == Token::Kind::kString;
    if (!has_amount || Peek(sign + 1).kind != Token::Kind::kWord || FindUnit(Peek(sign + 1).text) == nullptr) break;
    words.push_back((At("-") ? "-" : "") + Peek(sign).text);
    words.push_back(Peek(sign + 1).text);
    at_ += sign + 2;
  }
  if (At("to")) Unsupported(Peek().place, "INTERVAL ... TO", "name each unit: INTERVAL 1 DAY 2 HOURS");
  if (words.empty()) {
    words = SplitAt(Advance().text, ' ');
    std::erase_if(words, [](const std::string& word) { return word.empty() || EqualsIgnoreCase(word, "interval"); });
  }
  return IntervalLiteral(words, place);
}

Type Parser::ReadType() {
  const Place place = Peek().place;
  if (!AtName()) Expected("a type");
  if (AtAny("interval timestamp_ntz void")) Unsupported(place, "casts to " + ToUpper(Peek().text));
  std::string text = Advance().text;
  for (int open = 0; (open > 0 || AtAny("( <")) && Peek().kind != Token::Kind::kEnd;) {
    open += (AtAny("( <") ? 1 : 0) - (AtAny(") >") ? 1 : 0);
    const bool spaced = AtName() && (IsLetter(text.back()) || IsDigit(text.back()) || text.back() == '_');
    const Token& token = Advance();
    text += (spaced ? " " : "") + (token.kind == Token::Kind::kQuotedName ? "`" + token.text + "`" : token.text);
  }
  try {
    return Type::Parse(text);
  } catch (const BadValue& mistake) {
    throw SqlMistake(place, mistake.what());
  }
}

}  // namespace assay::sparksql
