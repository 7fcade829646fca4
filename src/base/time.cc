#include "base/time.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <unordered_map>

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

namespace assay {
namespace {

namespace chrono = std::chrono;

/// `+h`, `+hh`, `+h:mm`, `+hh:mm`, `+hhmm`, and the last two with seconds.
std::optional<TimeZone> ParseOffset(std::string_view text) {
  if (text.size() < 2 || (text[0] != '+' && text[0] != '-')) return std::nullopt;
  std::vector<std::string> parts = SplitAt(text.substr(1), ':');
  if (const std::string digits = parts[0]; parts.size() == 1 && (digits.size() == 4 || digits.size() == 6)) {
    parts.clear();
    for (size_t i = 0; i < digits.size(); i += 2) parts.push_back(digits.substr(i, 2));
  }
  if (parts.size() > 3) return std::nullopt;
  parts.resize(3, "0");
  int seconds = 0;
  for (const std::string& part : parts) {
    const std::optional<int64_t> value = ParseInt(part);
    if (!value || part.size() > 2 || part[0] == '-' || *value > 59) return std::nullopt;
    seconds = (seconds * 60) + static_cast<int>(*value);
  }
  if (seconds > 18 * 3600) return std::nullopt;
  return TimeZone(text[0] == '-' ? -seconds : seconds);
}

/// Within the years that std::chrono can hold.
chrono::seconds ClampedSeconds(int64_t micros) {
  constexpr int64_t kFarthest = 9000LL * 365 * kSecondsPerDay;
  return chrono::seconds(std::clamp(FloorDiv(micros, kMicrosPerSecond), -kFarthest, kFarthest));
}

}  // namespace

Instant Now() { return chrono::floor<chrono::microseconds>(chrono::system_clock::now()).time_since_epoch().count(); }

CivilDate CivilDate::FromDays(int64_t days) {
  // The calendar repeats every 400 years, which brings any day within std::chrono's range.
  constexpr int64_t kDaysPerEra = 146'097;
  const chrono::year_month_day date{chrono::sys_days(chrono::days(FloorMod(days, kDaysPerEra)))};
  return {.year = static_cast<int>(date.year()) + (FloorDiv(days, kDaysPerEra) * 400),
          .month = static_cast<int>(static_cast<unsigned>(date.month())),
          .day = static_cast<int>(static_cast<unsigned>(date.day()))};
}

std::optional<TimeZone> TimeZone::Find(std::string_view id) {
  if (id == "Z") return TimeZone();
  for (const std::string_view prefix : {"UTC", "GMT", "UT", ""}) {
    if (!id.starts_with(prefix)) continue;
    if (!prefix.empty() && id == prefix) return TimeZone();
    if (const std::optional<TimeZone> fixed = ParseOffset(id.substr(prefix.size()))) return fixed;
  }
  return FindRegion(id, /*any_case=*/false);
}

TimeZone TimeZone::Parse(std::string_view id) {
  if (const std::optional<TimeZone> zone = Find(id)) return *zone;
  throw BadValue(R"("{}" is not a time zone such as "UTC", "GMT+3" or "Europe/Berlin")", id);
}

std::optional<TimeZone> TimeZone::FindRegion(std::string_view id, bool any_case) {
  // locate_zone() throws on a miss, which is too slow for a column of bad values.
  static const auto kNames = [] {
    std::unordered_map<std::string, std::string_view> names;
    for (const auto& zone : chrono::get_tzdb().zones) names[LowerAscii(zone.name())] = zone.name();
    for (const auto& link : chrono::get_tzdb().links) names[LowerAscii(link.name())] = link.name();
    return names;
  }();
  const auto found = kNames.find(LowerAscii(id));
  if (found == kNames.end() || (!any_case && found->second != id)) return std::nullopt;
  TimeZone zone;
  zone.region_ = chrono::locate_zone(found->second);
  return zone;
}

int TimeZone::OffsetAt(Instant instant) const {
  if (region_ == nullptr) return offset_seconds_;
  const auto* region = static_cast<const chrono::time_zone*>(region_);
  return static_cast<int>(region->get_info(chrono::sys_seconds(ClampedSeconds(instant))).offset.count());
}

int TimeZone::OffsetAtLocal(int64_t local) const {
  const auto* region = static_cast<const chrono::time_zone*>(region_);
  return static_cast<int>(region->get_info(chrono::local_seconds(ClampedSeconds(local))).first.offset.count());
}

std::string TimeZone::Id() const {
  if (region_ != nullptr) return std::string(static_cast<const chrono::time_zone*>(region_)->name());
  if (offset_seconds_ == 0) return "UTC";
  const int minutes = std::abs(offset_seconds_) / 60;
  return fmt::format("{}{:02}:{:02}", offset_seconds_ < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

int64_t ParseDuration(std::string_view text) {
  struct Unit {
    std::string_view names;  // all but the first may take an "s"
    double micros;
  };
  constexpr auto kUnits = std::to_array<Unit>({{"d day", 86400e6},
                                               {"h hr hour", 3600e6},
                                               {"m min minute", 60e6},
                                               {"s sec second", 1e6},
                                               {"ms milli millisecond", 1e3},
                                               {"µs micro microsecond", 1},
                                               {"ns nano nanosecond", 1e-3}});
  const size_t unit_start = std::min(text.find_first_not_of("0123456789. "), text.size());
  const std::optional<Number> length = Number::Parse(Trim(text.substr(0, unit_start)));
  const std::string_view word = Trim(text.substr(unit_start));
  for (const Unit& unit : kUnits) {
    const std::vector<std::string> names = SplitAt(unit.names, ' ');
    const bool named = std::ranges::any_of(
        names, [&](const std::string& name) { return word == name || (name != names[0] && word == name + "s"); });
    if (named && length && length->ToDouble() * unit.micros < 9e18) {
      return std::llround(length->ToDouble() * unit.micros);
    }
  }
  throw BadValue(R"("{}" is not a duration such as "14d" or "90 minutes")", text);
}

}  // namespace assay
