#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace assay {

inline constexpr int64_t kMicrosPerSecond = 1'000'000;
inline constexpr int64_t kSecondsPerDay = 86'400;
inline constexpr int64_t kMicrosPerDay = kSecondsPerDay * kMicrosPerSecond;
/// Years beyond this do not fit in 64 bits of microseconds.
inline constexpr int64_t kFarthestYear = 290'000;

/// Microseconds since 1970-01-01 00:00:00 UTC.
using Instant = int64_t;

Instant Now();

/// `b` must be positive.
constexpr int64_t FloorDiv(int64_t a, int64_t b) {
  const int64_t sign = a >> 63;
  return static_cast<int64_t>(static_cast<uint64_t>(a ^ sign) / static_cast<uint64_t>(b)) ^ sign;
}
constexpr int64_t FloorMod(int64_t a, int64_t b) { return (a % b) + (a % b < 0 ? b : 0); }

/// A day of the proleptic Gregorian calendar. Unlike std::chrono's, it reaches every year that Spark can hold.
struct CivilDate {
  int64_t year = 1970;
  int month = 1;
  int day = 1;

  static CivilDate FromDays(int64_t days);

  /// Without branches on the month, which a column of dates would mispredict.
  constexpr int DaysInMonth() const {
    const auto leap_day = static_cast<int>((year & (year % 25 == 0 ? 15 : 3)) == 0);
    return 30 + ((month + (month >> 3)) & 1) - (static_cast<int>(month == 2) * (2 - leap_day));
  }
  constexpr bool Exists() const { return month >= 1 && month <= 12 && day >= 1 && day <= DaysInMonth(); }

  /// Days since 1970-01-01. Years are counted from March, which puts the leap day last.
  constexpr int64_t ToDays() const {
    constexpr int64_t kEras = 25'000;  // of 400 years, added to keep the arithmetic unsigned
    const auto early = static_cast<uint32_t>(month <= 2);
    const uint32_t years = static_cast<uint32_t>(year + (kEras * 400)) - early;
    const uint32_t centuries = years / 100;
    const uint32_t months = month - 3 + (12 * early);
    const int64_t days = (int64_t{years} * 1461 / 4) - centuries + (centuries / 4) + (((153 * months) + 2) / 5);
    return days + day - 719'469 - (kEras * 146'097);
  }
};

/// 1 for Monday to 7 for Sunday.
constexpr int Weekday(int64_t days) { return static_cast<int>(FloorMod(days + 3, 7)) + 1; }

/// A region's rules or a fixed offset. The default is UTC.
class TimeZone {
 public:
  TimeZone() = default;
  explicit TimeZone(int offset_seconds) : offset_seconds_(offset_seconds) {}
  /// Reads Java's zone ids: `UTC`, `Z`, `+01:30`, `GMT+3`, `Europe/Oslo`.
  static std::optional<TimeZone> Find(std::string_view id);
  /// The same, for an id in a job. Throws BadValue.
  static TimeZone Parse(std::string_view id);
  static std::optional<TimeZone> FindRegion(std::string_view id, bool any_case);

  /// Seconds ahead of UTC.
  int OffsetAt(Instant instant) const;
  /// The instant at which clocks here show `local`. Where they skip or repeat, the earlier offset counts, as in Java.
  Instant FromLocal(int64_t local) const {
    return local - ((region_ == nullptr ? offset_seconds_ : OffsetAtLocal(local)) * kMicrosPerSecond);
  }
  int64_t ToLocal(Instant instant) const { return instant + (OffsetAt(instant) * kMicrosPerSecond); }
  bool IsUtc() const { return region_ == nullptr && offset_seconds_ == 0; }
  std::string Id() const;

 private:
  int OffsetAtLocal(int64_t local) const;

  const void* region_ = nullptr;  // a std::chrono::time_zone; <chrono> is too slow to compile everywhere
  int offset_seconds_ = 0;
};

/// Reads Scala's durations (`14d`, `1.5 h`, `90 minutes`) as microseconds. Throws BadValue.
int64_t ParseDuration(std::string_view text);

}  // namespace assay
