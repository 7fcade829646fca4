#include "source/delimited/field_types.h"

#include <fast_float/fast_float.h>

#include <array>
#include <bit>

#include "base/text.h"
#include "column/from_text.h"

namespace assay {
namespace {

constexpr std::array kCandidates = {TypeId::kInt,  TypeId::kLong,      TypeId::kDouble,
                                    TypeId::kDate, TypeId::kTimestamp, TypeId::kBoolean};

std::optional<int64_t> ParseWhole(std::string_view text, const Type& type) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  int64_t value = 0;
  const auto [end, error] = fast_float::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() && type.Holds(value) ? std::optional(value) : std::nullopt;
}

std::optional<int64_t> ParseDate(std::string_view text, const TextOptions& options) {
  if (!options.date_format) return TextToDate(text);
  const std::optional<Instant> instant = options.date_format->Parse(text);
  return instant ? std::optional(FloorDiv(*instant, kMicrosPerDay)) : std::nullopt;
}

template <typename T>
std::optional<T> Parse(std::string_view text, const Type& type, const TextOptions& options) {
  if constexpr (std::is_same_v<T, std::string_view>) {
    return type.IsText() ? std::optional(text) : std::nullopt;
  } else if constexpr (std::is_same_v<T, double>) {
    const std::optional<double> value = TextToDouble(text);
    return value && type.id == TypeId::kFloat ? static_cast<float>(*value) : value;
  } else if constexpr (std::is_same_v<T, Int128>) {
    const std::optional<Decimal> value = Decimal::ParseRounded(Trim(text), type.scale);
    return value && value->FitsPrecision(type.precision) ? std::optional(value->unscaled) : std::nullopt;
  } else {
    if (type.IsIntegral()) return ParseWhole(text, type);
    if (type.id == TypeId::kDate) return ParseDate(text, options);
    if (type.id == TypeId::kTimestamp) {
      return options.timestamp_format ? options.timestamp_format->Parse(text, options.zone)
                                      : TextToTimestamp(text, options.zone);
    }
    if (EqualsIgnoreCase(text, "true")) return 1;
    return EqualsIgnoreCase(text, "false") ? std::optional<int64_t>(0) : std::nullopt;
  }
}

/// A cast to date ignores a time of day, which inference must not.
bool Fits(std::string_view text, TypeId candidate, const TextOptions& options) {
  if (candidate == TypeId::kDouble) return TextToDouble(text).has_value();
  const bool cast_to_date = candidate == TypeId::kDate && !options.date_format;
  if (cast_to_date && Trim(text).find_first_of(" T") != std::string_view::npos) return false;
  return Parse<int64_t>(text, candidate, options).has_value();
}

}  // namespace

Cell ParseField(std::string_view text, const Type& type, const TextOptions& options) {
  return Values(type).Visit([&]<typename T>(std::span<const T> /*only its type*/) {
    const std::optional<T> value = Parse<T>(text, type, options);
    return value ? Cell(*value) : Cell();
  });
}

Column ParseFields(const Column& texts, const std::shared_ptr<Values>& typed, const TextOptions& options) {
  const std::span<const std::string_view> fields = texts.values->Texts();
  const Bitmap parsed = typed->Visit([&]<typename T>(std::span<const T> /*only its type*/) {
    const std::span<T> out = typed->Refill<T>(fields.size());
    size_t kept = 0;
    Bitmap fits = Bitmap::Where(fields.size(), [&](size_t i) {
      const std::optional<T> value = Parse<T>(fields[i], typed->type(), options);
      if (value) out[kept++] = *value;
      return value.has_value();
    });
    typed->Truncate(kept);
    return fits;
  });
  return {.valid = texts.RowsWhere(parsed), .values = typed};
}

void TypeGuess::See(std::string_view text, const TextOptions& options) {
  seen_any_ = true;
  for (size_t i = 0; i < kCandidates.size(); ++i) {
    if ((candidates_ >> i & 1) == 0) continue;
    if (!Fits(text, kCandidates[i], options)) {
      candidates_ &= ~(1U << i);
    } else if (kCandidates[i] == TypeId::kInt || kCandidates[i] == TypeId::kLong) {
      // It fits the wider numbers too. That a year alone would cast to a date does not make the column one.
      candidates_ &= options.date_format || options.timestamp_format ? 0x1F : 0x07;
      if (candidates_ <= 0x07) return;
    }
  }
}

void TypeGuess::Merge(const TypeGuess& other) {
  candidates_ &= other.candidates_;
  seen_any_ = seen_any_ || other.seen_any_;
}

Type TypeGuess::type() const {
  return seen_any_ && !settled() ? kCandidates[std::countr_zero(candidates_)] : TypeId::kString;
}

}  // namespace assay
