#include <hwy/highway.h>

#include <algorithm>

#include "base/buffer.h"
#include "base/text.h"
#include "column/date_pattern.h"

namespace assay {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kFirstListedYear = 1900;
constexpr uint64_t kListedYears = 200;

/// The first day of each month of the usual years, which saves most of the calendar's arithmetic.
constexpr auto kMonthStarts = [] {
  std::array<int32_t, (kListedYears * 12) + 1> starts{};
  for (int i = 0; i < std::ssize(starts); ++i) {
    starts[i] = static_cast<int32_t>(CivilDate{kFirstListedYear + (i / 12), (i % 12) + 1}.ToDays());
  }
  return starts;
}();

inline std::optional<int64_t> DaysIfItExists(const CivilDate& date) {
  const auto year = static_cast<uint64_t>(date.year - kFirstListedYear);
  if (year >= kListedYears || date.month < 1 || date.month > 12)
    return date.Exists() ? std::optional(date.ToDays()) : std::nullopt;
  const int32_t* start = &kMonthStarts[(year * 12) + date.month - 1];
  const int64_t days = start[0] + date.day - 1;
  return days >= start[0] && days < start[1] ? std::optional(days) : std::nullopt;
}

}  // namespace

/// The reading of one text. It is copied to try an optional section.
class DatePattern::Parser {
 public:
  Parser(const DatePattern& pattern, std::string_view text, const TimeZone& zone)
      : pattern_(&pattern), rest_(text), zone_(zone) {}

  using Parts = std::array<int, kPartCount>;
  static constexpr Parts kDefaults = {1970, 1, 1};

  bool Run(Instant& instant) {
    const FixedHead& head = pattern_->head_;
    const bool has_head = head.length > 0 && rest_.size() >= head.length && ReadHead(head, rest_.data(), parts_);
    if (has_head) {
      given_ = head.parts;
      rest_.remove_prefix(head.length);
    }
    if (!TakeElements(has_head ? head.elements : 0, pattern_->elements_.size()) || !rest_.empty()) return false;
    if ((given_ >> kDayOfYear != 0 && !ResolveRareParts()) || !Compose(parts_, instant)) return false;
    instant = zone_.FromLocal(instant);
    return true;
  }

  /// `text` must be as long as the head.
  [[gnu::always_inline]] static bool ReadHead(const FixedHead& head, const char* text, Parts& parts) {
    const hn::Full128<uint8_t> d;
    const auto load = [&](const void* bytes) { return hn::LoadU(d, static_cast<const uint8_t*>(bytes)); };
    auto digits = load(head.missing_digits.data());
    auto excess = hn::Zero(d);
    const auto take = [&](auto bytes, const FixedHead::Half& half) {
      const auto values = hn::Xor(bytes, load(half.expected.data()));
      excess = hn::Or(excess, hn::SaturatedSub(values, load(half.greatest.data())));
      digits = hn::Or(digits, hn::TableLookupBytesOr0(values, load(half.picks.data())));
    };
    if (head.length < 16) {
      const auto ends = hn::Dup128VecFromValues(hn::Full128<uint64_t>(), LoadUnaligned<uint64_t>(text),
                                                LoadUnaligned<uint64_t>(text + head.length - 8));
      take(hn::BitCast(d, ends), head.halves[0]);
    } else {
      take(load(text), head.halves[0]);
      take(load(text + head.length - 16), head.halves[1]);
    }
    if (!hn::AllTrue(d, hn::Eq(excess, hn::Zero(d)))) return false;
    const hn::Full128<int16_t> wide;
    const auto tens_and_ones = hn::BitCast(hn::Full128<int8_t>(), hn::Set(wide, 0x010A));
    std::array<int16_t, 8> pairs{};
    hn::StoreU(hn::SatWidenMulPairwiseAdd(wide, digits, tens_and_ones), wide, pairs.data());
    parts[kYear] = (pairs[0] * 100) + pairs[1];
#pragma GCC unroll 5
    for (int part = kMonth; part <= kSecond; ++part) parts[part] = pairs[part + 1];
    return true;
  }

  [[gnu::always_inline]] static bool Compose(const Parts& parts, int64_t& local) {
    const std::optional<int64_t> days = DaysIfItExists({parts[kYear], parts[kMonth], parts[kDay]});
    if (!days || parts[kHour] > 23 || parts[kMinute] > 59 || parts[kSecond] > 59) return false;
    const int seconds = (((parts[kHour] * 60) + parts[kMinute]) * 60) + parts[kSecond];
    local = (*days * kMicrosPerDay) + (seconds * kMicrosPerSecond) + (parts[kNanos] / 1000);
    return true;
  }

 private:
  bool Has(Part part) const { return (given_ >> part & 1) != 0; }

  /// A part that is given twice must agree with itself.
  bool Set(Part part, int64_t value) {
    if (Has(part)) return parts_[part] == value;
    given_ |= 1U << part;
    parts_[part] = static_cast<int>(value);
    return true;
  }

  bool TakeWord(std::string_view word) {
    return EqualsIgnoreCase(rest_.substr(0, word.size()), word) && (rest_.remove_prefix(word.size()), true);
  }

  size_t DigitsAhead() const { return std::ranges::find_if_not(rest_, IsDigit) - rest_.begin(); }

  /// Negative if there are not so many, or they are more than any field holds.
  int64_t TakeDigits(size_t count) {
    if (count == 0 || count > rest_.size()) return -1;
    int64_t value = 0;
    for (const char c : rest_.substr(0, count)) {
      if (!IsDigit(c) || value >= 100'000'000) return -1;
      value = (value * 10) + (c - '0');
    }
    rest_.remove_prefix(count);
    return value;
  }

  bool TakeNumber(const Element& element) {
    const bool is_year = element.part == kYear;
    const bool negative = is_year && TakeWord("-");
    const bool positive = is_year && !negative && element.count >= 4 && TakeWord("+");
    size_t digits = element.count;
    const bool free_width =
        element.count == 1 || (is_year && element.count == 3) || (element.part == kDayOfYear && element.count == 2);
    if (free_width || negative || positive) {
      const size_t ahead = DigitsAhead();
      digits = std::max(ahead - std::min(ahead, element.reserved), element.count + (positive ? 1 : 0));
    }
    const int64_t value = TakeDigits(digits);
    return value >= (negative ? 1 : 0) && value <= kFarthestYear && Set(element.part, negative ? -value : value);
  }

  bool TakeFraction(size_t most) {
    const size_t digits = std::min(DigitsAhead(), most);
    int64_t nanos = TakeDigits(digits);
    for (size_t i = digits; i < 9; ++i) nanos *= 10;
    return nanos >= 0 && Set(kNanos, nanos);
  }

  bool TakeOffset(bool may_be_z, size_t count) {
    int64_t seconds = 0;
    if (!may_be_z || !TakeWord("Z")) {
      const bool negative = TakeWord("-");
      const int64_t hours = negative || TakeWord("+") ? TakeDigits(2) : -1;
      if (count == 3 && !TakeWord(":")) return false;
      const int64_t minutes = count == 1 && DigitsAhead() < 2 ? 0 : TakeDigits(2);
      if (hours < 0 || minutes < 0 || minutes > 59 || (hours * 60) + minutes > 18L * 60) return false;
      seconds = ((hours * 60) + minutes) * (negative ? -60 : 60);
    }
    zone_ = TimeZone(static_cast<int>(seconds));
    return true;
  }

  bool TakeZone() {
    if (rest_.starts_with('+') || rest_.starts_with('-')) return TakeOffset(false, 3);
    const auto in_id = [](char c) { return IsLetter(c) || IsDigit(c) || c == '/' || c == '_' || c == '-' || c == '+'; };
    const std::string_view id = rest_.substr(0, std::ranges::find_if_not(rest_, in_id) - rest_.begin());
    if (TakeWord("UTC") || (!id.starts_with("GMT0") && TakeWord("GMT")) || (id.size() == 1 && TakeWord("Z"))) {
      zone_ = TimeZone();
      return (!rest_.starts_with('+') && !rest_.starts_with('-')) || TakeOffset(false, 3);
    }
    const std::optional<TimeZone> region = TimeZone::FindRegion(id, /*any_case=*/true);
    rest_.remove_prefix(id.size());
    zone_ = region.value_or(zone_);
    return region.has_value();
  }

  bool Take(const Element& element) {
    switch (element.form) {
      case Form::kNumber:
        return TakeNumber(element);
      case Form::kShortYear: {
        const int64_t year = TakeDigits(2);
        return year >= 0 && Set(kYear, 2000 + year);
      }
      case Form::kFraction:
        return TakeFraction(element.count);
      case Form::kName: {
        const auto name = std::ranges::find_if(element.names, [&](const std::string& word) { return TakeWord(word); });
        return name != element.names.end() && Set(element.part, name - element.names.begin() + 1);
      }
      case Form::kOffset:
        return TakeOffset(element.letter == 'X', element.count);
      case Form::kZone:
        return TakeZone();
      default:
        return TakeWord({&element.letter, 1});
    }
  }

  bool TakeElements(size_t first, size_t last) {
    for (size_t i = first; i < last;) {
      const Element& element = pattern_->elements_[i++];
      if (element.form == Form::kOptional) {
        if (Parser attempt = *this; attempt.TakeElements(i, element.end)) *this = attempt;
        i = element.end;
      } else if (!Take(element)) {
        return false;
      }
    }
    return true;
  }

  bool Within(Part part, int least, int most) const { return parts_[part] >= least && parts_[part] <= most; }

  bool ResolveHour() {
    if (Has(kClockHour) && !(Within(kClockHour, 1, 24) && Set(kHour, parts_[kClockHour] % 24))) return false;
    if (Has(kHalfClockHour) && !(Within(kHalfClockHour, 1, 12) && Set(kHalfDayHour, parts_[kHalfClockHour] % 12)))
      return false;
    if (Has(kHour) && !(Set(kAfternoon, (parts_[kHour] / 12) + 1) && Set(kHalfDayHour, parts_[kHour] % 12)))
      return false;
    return Within(kHalfDayHour, 0, 11) && Set(kHour, parts_[kHalfDayHour] + (parts_[kAfternoon] == 2 ? 12 : 0));
  }

  bool ResolveRareParts() {
    if (Has(kCommonEra) && parts_[kYear] < 1) return false;
    if (parts_[kCommonEra] == 1) parts_[kYear] = 1 - parts_[kYear];
    if (Has(kDayOfYear)) {
      const CivilDate date = CivilDate::FromDays(CivilDate{.year = parts_[kYear]}.ToDays() + parts_[kDayOfYear] - 1);
      if (date.year != parts_[kYear] || !Set(kMonth, date.month) || !Set(kDay, date.day)) return false;
    }
    const CivilDate date{parts_[kYear], parts_[kMonth], parts_[kDay]};
    const bool whole_date = Has(kYear) && Has(kMonth) && Has(kDay) && date.Exists();
    return (!whole_date || Set(kWeekday, Weekday(date.ToDays()))) && ResolveHour();
  }

  const DatePattern* pattern_;
  std::string_view rest_;
  TimeZone zone_;
  uint32_t given_ = 0;
  Parts parts_ = kDefaults;
};

std::optional<Instant> DatePattern::Parse(std::string_view text, const TimeZone& zone) const {
  Instant instant = 0;
  return Parser(*this, text, zone).Run(instant) ? std::optional(instant) : std::nullopt;
}

[[gnu::flatten]] Bitmap DatePattern::ParseFixed(std::span<const std::string_view> texts, std::span<Instant> out) const {
  const FixedHead head = head_;
  return Bitmap::Where(texts.size(), [&](size_t i) {
    Parser::Parts parts = Parser::kDefaults;
    return texts[i].size() == head.length && Parser::ReadHead(head, texts[i].data(), parts) &&
           Parser::Compose(parts, out[i]);
  });
}

Bitmap DatePattern::ParseAll(std::span<const std::string_view> texts, std::span<Instant> out) const {
  const bool all_fixed = head_.length > 0 && head_.elements == elements_.size();
  Bitmap parsed = all_fixed ? ParseFixed(texts, out) : Bitmap(texts.size());
  (~parsed).ForEach([&](size_t i) {
    const std::optional<Instant> instant = Parse(texts[i]);
    out[i] = instant.value_or(0);
    if (instant) parsed.Set(i);
  });
  return parsed;
}

}  // namespace assay
