#include "column/to_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

namespace assay {
namespace {

constexpr uint64_t kZeros = 0x3030303030303030;

char* Write(std::string_view text, char* out) { return std::ranges::copy(text, out).out; }

/// The eight decimal digits of `value`, one to a byte, the first in the lowest.
inline uint64_t EightDigits(uint32_t value) {
  const uint64_t halves = (value / 10'000) | (uint64_t{value % 10'000} << 32);
  const uint64_t hundreds = ((halves * 10'486) >> 20) & 0x0000007F0000007F;
  const uint64_t quarters = hundreds | ((halves - (hundreds * 100)) << 16);
  const uint64_t tens = ((quarters * 103) >> 10) & 0x000F000F000F000F;
  return tens | ((quarters - (tens * 10)) << 8);
}

/// Most doubles in tables were once short decimals. Up to 15 digits that read back are sure to be the shortest, and
/// finding them takes a fraction of the general algorithm's time. Null if this is no such value.
char* WriteShortDecimal(double magnitude, char* out) {
  constexpr int64_t kScale = 100'000'000;
  if (!(magnitude >= 1e-3 && magnitude < 1e7)) return nullptr;
  const auto scaled = static_cast<int64_t>(std::rint(magnitude * kScale));
  if (static_cast<double>(scaled) / kScale != magnitude) return nullptr;
  const uint64_t whole = EightDigits(static_cast<uint32_t>(scaled / kScale));
  const uint64_t fraction = EightDigits(static_cast<uint32_t>(scaled % kScale));
  const int leading_zeros = std::countr_zero(whole | (uint64_t{1} << 56)) / 8;
  const uint64_t whole_text = (whole | kZeros) >> (8 * leading_zeros);
  const uint64_t fraction_text = fraction | kZeros;
  std::memcpy(out, &whole_text, 8);
  out += 8 - leading_zeros;
  *out++ = '.';
  std::memcpy(out, &fraction_text, 8);
  return out + 8 - (std::countl_zero(fraction | 1) / 8);
}

/// Writes `separator` and then the last `width` digits, of which there are at most eight.
char* WritePart(char separator, int64_t value, int width, char* out) {
  const uint64_t text = (EightDigits(static_cast<uint32_t>(value)) | kZeros) >> (8 * (8 - width));
  if (separator != 0) *out++ = separator;
  std::memcpy(out, &text, sizeof text);
  return out + width;
}

char* WriteDate(int64_t days, char* out) {
  const CivilDate date = CivilDate::FromDays(days);
  out = date.year < 0 || date.year > 9999 ? Write(fmt::format("{:+05}", date.year), out)
                                          : WritePart(0, date.year, 4, out);
  return WritePart('-', date.day, 2, WritePart('-', date.month, 2, out));
}

char* WriteTimestamp(int64_t ticks, int scale, const TimeZone& zone, char* out) {
  const auto per_second = static_cast<int64_t>(PowerOfTen(scale));
  int64_t seconds = FloorDiv(ticks, per_second);
  if (!zone.IsUtc()) seconds += zone.OffsetAt(seconds * kMicrosPerSecond);
  const int64_t time = FloorMod(seconds, kSecondsPerDay);
  out = WriteDate(FloorDiv(seconds, kSecondsPerDay), out);
  out = WritePart(':', time % 60, 2, WritePart(':', time / 60 % 60, 2, WritePart(' ', time / 3600, 2, out)));
  if (const int64_t fraction = FloorMod(ticks, per_second); fraction != 0) {
    out = WritePart(0, fraction % 1000, 3, WritePart('.', fraction / 1000, scale - 3, out));
    while (out[-1] == '0') --out;
  }
  return out;
}

std::string NestedToText(const Type& type, std::string_view packed, const TimeZone& zone) {
  std::string text = type.id == TypeId::kArray ? "[" : "{";
  size_t i = 0;
  for (const Cell& child : Unpack(packed)) {
    if (i > 0) text += type.id == TypeId::kMap && i % 2 == 1 ? " -> " : ", ";
    text += ToText(type.children[i++ % type.children.size()].type, child, zone);
  }
  return text + (type.id == TypeId::kArray ? "]" : "}");
}

}  // namespace

ShortestDigits ShortestDigitsOf(double value, bool is_float) {
  std::array<char, 32> text{};
  constexpr auto kFormat = std::chars_format::scientific;
  const char* end = is_float ? std::to_chars(text.begin(), text.end(), static_cast<float>(std::abs(value)), kFormat).ptr
                             : std::to_chars(text.begin(), text.end(), std::abs(value), kFormat).ptr;
  const char* exponent = std::ranges::find(text, 'e');
  ShortestDigits shortest{std::string(text.cbegin(), exponent), 0};
  if (shortest.digits.size() > 1) shortest.digits.erase(1, 1);
  std::from_chars(exponent + (exponent[1] == '+' ? 2 : 1), end, shortest.point);
  ++shortest.point;
  return shortest;
}

char* WriteText(const Type& type, int64_t value, char* out, const TimeZone& zone) {
  if (type.id == TypeId::kBoolean) return Write(value != 0 ? "true" : "false", out);
  if (type.id == TypeId::kDate) return WriteDate(value, out);
  if (type.id == TypeId::kTimestamp) return WriteTimestamp(value, type.scale, zone, out);
  return std::to_chars(out, out + kLongestScalarText, value).ptr;
}

char* WriteText(const Type& type, double value, char* out) {
  if (std::isnan(value)) return Write("NaN", out);
  *out = '-';
  out += std::signbit(value) ? 1 : 0;
  const double magnitude = std::abs(value);
  const bool is_float = type.id == TypeId::kFloat;
  if (char* end = is_float ? nullptr : WriteShortDecimal(magnitude, out)) return end;
  if (std::isinf(value)) return Write("Infinity", out);
  if (magnitude == 0 || (magnitude >= 1e-3 && magnitude < 1e7)) {
    constexpr auto kFixed = std::chars_format::fixed;
    char* const limit = out + kLongestScalarText - 1;
    char* end = is_float ? std::to_chars(out, limit, static_cast<float>(magnitude), kFixed).ptr
                         : std::to_chars(out, limit, magnitude, kFixed).ptr;
    return std::find(out, end, '.') == end ? Write(".0", end) : end;
  }
  const auto [digits, point] = ShortestDigitsOf(magnitude, is_float);
  return fmt::format_to(out, "{}.{}E{}", digits[0], digits.size() > 1 ? digits.substr(1) : "0", point - 1);
}

char* WriteText(const Type& type, Int128 value, char* out) {
  if (value < 0) *out++ = '-';
  const UInt128 magnitude = value < 0 ? -static_cast<UInt128>(value) : static_cast<UInt128>(value);
  char* end = magnitude <= UINT64_MAX
                  ? std::to_chars(out, out + kLongestScalarText - 1, static_cast<uint64_t>(magnitude)).ptr
                  : Write(fmt::to_string(magnitude), out);
  if (type.scale == 0) return end;
  const auto insert = [&](char* at, std::string_view text) {
    std::copy_backward(at, end, end + text.size());
    Write(text, at);
    return end + text.size();
  };
  const int64_t point = end - out - type.scale;
  if (point > 0) return insert(out + point, ".");
  if (point > -6) return insert(out, std::string_view("0.00000").substr(0, 2 - point));
  return fmt::format_to(end - out > 1 ? insert(out + 1, ".") : end, "E{}", point - 1);
}

std::string ToText(const Type& type, const Cell& cell, const TimeZone& zone) {
  std::array<char, kLongestScalarText> text{};
  return std::visit(
      [&]<typename T>(const T& value) -> std::string {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return "null";
        } else if constexpr (std::is_same_v<T, std::string_view>) {
          return type.IsNested() ? NestedToText(type, value, zone) : std::string(value);
        } else if constexpr (std::is_same_v<T, int64_t>) {
          return {text.data(), WriteText(type, value, text.data(), zone)};
        } else {
          return {text.data(), WriteText(type, value, text.data())};
        }
      },
      cell);
}

}  // namespace assay
