#include "column/from_text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/buffer.h"
#include "base/text.h"

namespace assay {
namespace {

bool Take(std::string_view& text, char c) { return text.starts_with(c) && (text.remove_prefix(1), true); }

/// Takes a sign, and says whether it is a minus.
bool TakeSign(std::string_view& text) { return !Take(text, '+') && Take(text, '-'); }

std::string_view TakeDigits(std::string_view& text) {
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, IsDigit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

/// Takes a run of digits, and gives -1 if it has the wrong length.
int TakeNumber(std::string_view& text, size_t least, size_t most) {
  const std::string_view digits = TakeDigits(text);
  if (digits.size() < least || digits.size() > most) return -1;
  int value = 0;
  for (const char digit : digits) value = (value * 10) + (digit - '0');
  return value;
}

/// An optional minus, digits, a point and an exponent, and nothing else.
inline bool ParsePlain(std::string_view text, double& value) {
  constexpr auto kFormat = fast_float::chars_format::general | fast_float::chars_format::no_infnan;
  const auto [end, error] = fast_float::from_chars(text.begin(), text.end(), value, kFormat);
  return error != std::errc::invalid_argument && end == text.end();
}

/// Up to eight digits with perhaps a point, which most numbers in tables are. Their lengths vary at random, so this has
/// no loop to mispredict.
inline bool ParseShort(std::string_view text, double& value) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  static constexpr std::array<double, 8> kPowers = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
  const size_t size = text.size();
  if (size - 1 >= 8) return false;
  const auto byte = [&](size_t i) { return uint64_t{static_cast<uint8_t>(text[i])} << (8 * i); };
  const uint64_t bytes = size >= 4 ? LoadUnaligned<uint32_t>(text.data()) |
                                         (uint64_t{LoadUnaligned<uint32_t>(&text[size - 4])} << (8 * (size - 4)))
                                   : byte(0) | byte(size / 2) | byte(size - 1);
  // The last character goes to the top byte, with zeros before the first.
  uint64_t digits = (bytes ^ (kOnes * '0')) << (8 * (8 - size));
  const uint64_t others = (digits | (digits + (kOnes * (0x7F - 9)))) & (kOnes * 0x80);
  const uint64_t point = others >> 7;
  if ((others & (others - 1)) != 0 || (digits & (point * 0xFF)) != point * ('.' ^ '0') || (size == 1 && point != 0))
    return false;
  const uint64_t before_point = point - static_cast<uint64_t>(point != 0);
  digits = ((digits & before_point) << 8) | (digits & ~(before_point | (point * 0xFF)));
  const auto whole = static_cast<double>(fast_float::parse_eight_digits_unrolled(digits | (kOnes * '0')));
  value = whole / kPowers[(std::countl_zero(others) / 8) % 8];
  return true;
}

std::optional<double> ParseHexadecimal(std::string_view text) {
  const size_t exponent = text.find_first_of("pP");
  if (exponent == std::string_view::npos ||
      (std::isxdigit(static_cast<unsigned char>(text[0])) == 0 && text[0] != '.')) {
    return std::nullopt;
  }
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, std::chars_format::hex);
  if (end != text.end()) return std::nullopt;
  if (error == std::errc()) return value;
  return text[exponent + 1] == '-' ? 0 : std::numeric_limits<double>::infinity();
}

std::optional<double> ParseUnsigned(std::string_view text) {
  if (EqualsIgnoreCase(text, "inf") || EqualsIgnoreCase(text, "infinity"))
    return std::numeric_limits<double>::infinity();
  if (text == "NaN") return std::nan("");
  if (text.empty() || (!IsDigit(text[0]) && text[0] != '.')) return std::nullopt;
  if (LowerAscii(text.back()) == 'd' || LowerAscii(text.back()) == 'f') text.remove_suffix(1);
  if (text.starts_with("0x") || text.starts_with("0X")) return ParseHexadecimal(text.substr(2));
  double value = 0;
  return ParsePlain(text, value) ? std::optional(value) : std::nullopt;
}

/// Leaves in `text` what follows the day. A year or month must end the text.
std::optional<int64_t> TakeDate(std::string_view& text, size_t most_year_digits) {
  const bool negative = TakeSign(text);
  CivilDate date{.year = TakeNumber(text, 4, most_year_digits)};
  if (date.year < 0) return std::nullopt;
  if (negative) date.year = -date.year;
  for (int* part : {&date.month, &date.day}) {
    if (!text.empty()) *part = Take(text, '-') ? TakeNumber(text, 1, 2) : -1;
  }
  return date.Exists() ? std::optional(date.ToDays()) : std::nullopt;
}

/// Microseconds since midnight. Leaves in `text` what follows the seconds.
std::optional<int64_t> TakeTime(std::string_view& text) {
  const int hour = TakeNumber(text, 1, 2);
  int minute = 0;
  int second = 0;
  for (int* part : {&minute, &second}) {
    if (!text.empty()) *part = Take(text, ':') ? TakeNumber(text, 1, 2) : -1;
  }
  if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 59) return std::nullopt;
  int64_t micros = (((hour * 60) + minute) * 60) + second;
  const std::string_view fraction = Take(text, '.') ? TakeDigits(text) : "";
  for (size_t i = 0; i < 6; ++i) micros = (micros * 10) + (i < fraction.size() ? fraction[i] - '0' : 0);
  return micros;
}

}  // namespace

std::string_view TrimAll(std::string_view text) {
  const auto blank = [](char c) { return IsBlank(c) || c == '\x7F'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<double> TextToFloat(std::string_view text) {
  const std::optional<double> wide = TextToDouble(text);
  if (!wide) return std::nullopt;
  // Rounding twice can miss the nearest float, so plain numbers are read again.
  text = Trim(text);
  float narrow = 0;
  const char* end = fast_float::from_chars(text.begin(), text.end(), narrow).ptr;
  return end == text.end() ? narrow : static_cast<float>(*wide);
}

std::optional<double> TextToDouble(std::string_view text) {
  text = Trim(text);
  if (EqualsIgnoreCase(text, "nan")) return std::nan("");
  const bool negative = TakeSign(text);
  const std::optional<double> magnitude = ParseUnsigned(text);
  return magnitude && negative ? -*magnitude : magnitude;
}

[[gnu::flatten]] Bitmap TextsToDoubles(std::span<const std::string_view> texts, std::span<double> out) {
  Bitmap numbers = Bitmap::Where(
      texts.size(), [&](size_t i) { return ParseShort(texts[i], out[i]) || ParsePlain(texts[i], out[i]); });
  (~numbers).ForEach([&](size_t i) {
    const std::optional<double> unusual = TextToDouble(texts[i]);
    out[i] = unusual.value_or(0);
    if (unusual) numbers.Set(i);
  });
  return numbers;
}

std::optional<int64_t> TextToInteger(std::string_view text) {
  if (const std::optional<int64_t> plain = ParseInt(text)) return plain;
  text = TrimAll(text);
  const bool negative = TakeSign(text);
  if (text.empty()) return std::nullopt;
  const std::string_view digits = TakeDigits(text);
  if (Take(text, '.')) TakeDigits(text);
  if (!text.empty()) return std::nullopt;
  return digits.empty() ? 0 : ParseInt((negative ? "-" : "") + std::string(digits));
}

std::optional<int64_t> TextToDate(std::string_view text) {
  text = TrimAll(text);
  const std::optional<int64_t> days = TakeDate(text, 7);
  if (!days || *days != static_cast<int32_t>(*days)) return std::nullopt;
  return text.empty() || text[0] == ' ' || text[0] == 'T' ? days : std::nullopt;
}

std::optional<Instant> TextToTimestamp(std::string_view text, const TimeZone& zone) {
  text = TrimAll(text);
  const bool time_alone = Take(text, 'T') || text.substr(0, 3).find(':') != std::string_view::npos;
  const std::optional<int64_t> days = time_alone ? 0 : TakeDate(text, 6);
  if (!days || std::abs(*days) > kFarthestYear * 365) return std::nullopt;
  if (!time_alone && text.empty()) return zone.FromLocal(*days * kMicrosPerDay);
  if (!time_alone && !Take(text, ' ') && !Take(text, 'T')) return std::nullopt;
  const std::optional<int64_t> time = TakeTime(text);
  if (!time) return std::nullopt;
  const std::optional<TimeZone> named = text.empty() ? zone : TimeZone::Find(Trim(text));
  if (!named) return std::nullopt;
  const int64_t day = time_alone ? FloorDiv(named->ToLocal(Now()), kMicrosPerDay) : *days;
  return named->FromLocal((day * kMicrosPerDay) + *time);
}

}  // namespace assay
