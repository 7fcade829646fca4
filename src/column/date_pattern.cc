#include "column/date_pattern.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace assay {
namespace {

constexpr size_t kLongestPattern = 1000;

std::vector<std::string> Names(std::string_view list, bool whole) {
  std::vector<std::string> names = SplitAt(list, ' ');
  for (std::string& name : names) name.resize(whole ? name.size() : 3);
  return names;
}

std::string FormatOffset(int seconds, char letter, size_t count) {
  if (seconds == 0 && letter == 'X') return "Z";
  const int minutes = std::abs(seconds) / 60;
  const std::string hours = fmt::format("{}{:02}", seconds < 0 ? '-' : '+', minutes / 60);
  return count == 1 && minutes % 60 == 0 ? hours : fmt::format("{}{}{:02}", hours, count == 3 ? ":" : "", minutes % 60);
}

}  // namespace

DatePattern::Element DatePattern::FieldElement(char letter, size_t count) {
  const auto element = [&](Form form, Part part, size_t most, std::vector<std::string> names = {}) {
    if (count > most) throw BadValue("a date pattern cannot repeat '{}' {} times", letter, count);
    return Element{.form = form, .part = part, .letter = letter, .count = count, .names = std::move(names)};
  };
  switch (letter) {
    case 'y':
    case 'u':
      return element(count == 2 ? Form::kShortYear : Form::kNumber, kYear, 6);
    case 'M':
    case 'L':
      if (count <= 2) return element(Form::kNumber, kMonth, 2);
      return element(
          Form::kName, kMonth, 4,
          Names("January February March April May June July August September October November December", count == 4));
    case 'd':
      return element(Form::kNumber, kDay, 2);
    case 'D':
      return element(Form::kNumber, kDayOfYear, 3);
    case 'H':
      return element(Form::kNumber, kHour, 2);
    case 'k':
      return element(Form::kNumber, kClockHour, 2);
    case 'K':
      return element(Form::kNumber, kHalfDayHour, 2);
    case 'h':
      return element(Form::kNumber, kHalfClockHour, 2);
    case 'm':
      return element(Form::kNumber, kMinute, 2);
    case 's':
      return element(Form::kNumber, kSecond, 2);
    case 'S':
      return element(Form::kFraction, kNanos, 9);
    case 'a':
      return element(Form::kName, kAfternoon, 1, {"AM", "PM"});
    case 'G':
      return element(Form::kName, kCommonEra, 3, {"BC", "AD"});
    case 'E':
      return element(Form::kName, kWeekday, 4,
                     Names("Monday Tuesday Wednesday Thursday Friday Saturday Sunday", count == 4));
    case 'X':
    case 'x':
      return element(Form::kOffset, kYear, 3);
    case 'Z':
      if (count == 4 || count > 5) throw BadValue("a date pattern takes Z, ZZ, ZZZ or ZZZZZ");
      return count == 5 ? FieldElement('X', 3) : FieldElement('x', 2);
    case 'V':
      if (count != 2) throw BadValue("a date pattern takes V only as VV");
      return element(Form::kZone, kYear, 2);
    case 'z':
      return element(Form::kZone, kYear, 4);
    case 'Y':
      throw BadValue("'Y' in a date pattern is the week-based year, which is not supported; write yyyy for the year");
    default:
      throw BadValue("'{}' is not a letter of date patterns; put literal text in single quotes", letter);
  }
}

DatePattern::DatePattern(std::string pattern) : text_(std::move(pattern)) {
  if (text_.size() > kLongestPattern) throw BadValue("a date pattern may have at most {} bytes", kLongestPattern);
  std::vector<size_t> open;
  for (size_t i = 0; i < text_.size();) {
    const char c = text_[i];
    if (IsLetter(c)) {
      const size_t count = std::min(text_.find_first_not_of(c, i), text_.size()) - i;
      elements_.push_back(FieldElement(c, count));
      i += count;
      continue;
    }
    ++i;
    if (c == '\'') {
      i = CompileQuoted(i);
    } else if (c == '[') {
      open.push_back(elements_.size());
      elements_.push_back({.form = Form::kOptional});
    } else if (c == ']') {
      if (open.empty()) throw BadValue("the date pattern has a ']' with no '[' before it");
      elements_[open.back()].end = elements_.size();
      open.pop_back();
    } else {
      elements_.push_back({.letter = c});
    }
  }
  for (const size_t section : open) elements_[section].end = elements_.size();
  ReserveDigits();
  FindFixedHead();
}

size_t DatePattern::CompileQuoted(size_t start) {
  for (size_t i = start; i < text_.size(); ++i) {
    if (text_[i] == '\'' && !std::string_view(text_).substr(i).starts_with("''")) {
      if (i == start) elements_.push_back({.letter = '\''});
      return i + 1;
    }
    elements_.push_back({.letter = text_[i]});
    if (text_[i] == '\'') ++i;
  }
  throw BadValue("the date pattern has a quote that is never closed");
}

void DatePattern::ReserveDigits() {
  size_t following = 0;
  for (size_t i = elements_.size(); i-- > 0;) {
    Element& element = elements_[i];
    const bool ends_section = std::ranges::count(elements_, i + 1, &Element::end) > 0;
    element.reserved = ends_section ? 0 : following;
    const bool fixed = (element.form == Form::kNumber || element.form == Form::kShortYear) && element.count > 1;
    following = fixed ? element.reserved + element.count : 0;
  }
}

void DatePattern::FindFixedHead() {
  constexpr uint8_t kNowhere = 0x80;
  std::string expected;
  std::vector<std::optional<size_t>> digit_at;
  head_.missing_digits = {1, 9, 7, 0, 0, 1, 0, 1};
  for (const Element& element : elements_) {
    const bool number = element.form == Form::kNumber && element.part < kNanos &&
                        element.count == (element.part == kYear ? 4 : 2) && (head_.parts >> element.part & 1) == 0;
    if ((element.form != Form::kLiteral && !number) || expected.size() + element.count > FixedHead::kLongest) break;
    expected.append(element.count, number ? '0' : element.letter);
    for (size_t i = 0; i < element.count; ++i) {
      digit_at.push_back(number ? std::optional((element.part == kYear ? 0 : 2 + (2 * element.part)) + i)
                                : std::nullopt);
    }
    if (number) head_.parts |= 1U << element.part;
    ++head_.elements;
  }
  if (expected.size() < FixedHead::kShortest) return;

  head_.length = expected.size();
  const size_t span = head_.length < 16 ? 8 : 16;
  for (FixedHead::Half& half : head_.halves) half.picks.fill(kNowhere);
  for (size_t slot = 0; slot < 2 * span; ++slot) {
    const size_t at = slot < span ? slot : head_.length + slot - (2 * span);
    FixedHead::Half& half = head_.halves[slot / 16];
    half.expected[slot % 16] = expected[at];
    if (const std::optional<size_t> digit = digit_at[at]) {
      half.greatest[slot % 16] = 9;
      half.picks[*digit] = slot % 16;
      head_.missing_digits[*digit] = 0;
    }
  }
}

bool DatePattern::HasDate() const {
  return std::ranges::any_of(elements_, [](const Element& element) {
    return element.form != Form::kLiteral && std::string_view("yuMLdD").find(element.letter) != std::string_view::npos;
  });
}

std::string DatePattern::Format(Instant instant, const TimeZone& zone) const {
  const int64_t local = zone.ToLocal(instant);
  const int64_t days = FloorDiv(local, kMicrosPerDay);
  const int64_t seconds = FloorMod(local, kMicrosPerDay) / kMicrosPerSecond;
  const int64_t hour = seconds / 3600;
  const CivilDate date = CivilDate::FromDays(days);
  const bool has_era = std::ranges::count(elements_, kCommonEra, &Element::part) > 0;
  const std::array<int64_t, kPartCount> parts = {has_era && date.year < 1 ? 1 - date.year : date.year,
                                                 date.month,
                                                 date.day,
                                                 hour,
                                                 seconds / 60 % 60,
                                                 seconds % 60,
                                                 FloorMod(local, kMicrosPerSecond) * 1000,
                                                 days - CivilDate{.year = date.year}.ToDays() + 1,
                                                 Weekday(days),
                                                 ((hour + 23) % 24) + 1,
                                                 hour % 12,
                                                 ((hour + 11) % 12) + 1,
                                                 (hour / 12) + 1,
                                                 date.year < 1 ? 1 : 2};
  std::string out;
  for (const Element& element : elements_) {
    const int64_t value = parts[element.part];
    switch (element.form) {
      case Form::kLiteral:
        out += element.letter;
        break;
      case Form::kNumber:
        if (value < 0 || (element.count == 4 && value > 9999)) out += value < 0 ? '-' : '+';
        out += fmt::format("{:0{}}", std::abs(value), element.count);
        break;
      case Form::kShortYear:
        out += fmt::format("{:02}", std::abs(value) % 100);
        break;
      case Form::kFraction:
        out += fmt::format("{:09}", value).substr(0, element.count);
        break;
      case Form::kName:
        out += element.names[value - 1];
        break;
      case Form::kOffset:
        out += FormatOffset(zone.OffsetAt(instant), element.letter, element.count);
        break;
      case Form::kZone:
        out += zone.Id();
        break;
      case Form::kOptional:
        break;
    }
  }
  return out;
}

}  // namespace assay
