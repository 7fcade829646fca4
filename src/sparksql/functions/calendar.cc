#include <algorithm>
#include <array>

#include "base/text.h"
#include "column/date_pattern.h"
#include "sparksql/functions/families.h"

namespace assay::sparksql {
namespace {

constexpr int64_t kMicrosPerMinute = 60 * kMicrosPerSecond;
constexpr int64_t kMicrosPerHour = 60 * kMicrosPerMinute;

int64_t YearOf(int64_t days) { return CivilDate::FromDays(days).year; }
int64_t DayOfYear(int64_t days) { return days - CivilDate{YearOf(days)}.ToDays() + 1; }
/// A week belongs to the year that has its Thursday.
int64_t ThursdayOf(int64_t days) { return days + 4 - Weekday(days); }

struct Part {
  /// The functions that give it, and its names in `extract`.
  std::string_view functions;
  std::string_view fields;
  /// From days, or from the microseconds since midnight.
  int64_t (*of)(int64_t);
  bool of_time = false;
};

constexpr auto kParts = std::to_array<Part>({
    {"year", "year y years yr yrs", YearOf},
    {"", "yearofweek", [](int64_t days) { return YearOf(ThursdayOf(days)); }},
    {"quarter", "quarter qtr", [](int64_t days) -> int64_t { return (CivilDate::FromDays(days).month + 2) / 3; }},
    {"month", "month mon mons months", [](int64_t days) -> int64_t { return CivilDate::FromDays(days).month; }},
    {"weekofyear", "week w weeks", [](int64_t days) { return (DayOfYear(ThursdayOf(days)) + 6) / 7; }},
    {"day, dayofmonth", "day d days", [](int64_t days) -> int64_t { return CivilDate::FromDays(days).day; }},
    {"dayofyear", "doy", DayOfYear},
    {"dayofweek", "dayofweek dow", [](int64_t days) -> int64_t { return (Weekday(days) % 7) + 1; }},
    {"", "dayofweek_iso dow_iso", [](int64_t days) -> int64_t { return Weekday(days); }},
    {"weekday", "", [](int64_t days) -> int64_t { return Weekday(days) - 1; }},
    {"hour", "hour h hours hr hrs", [](int64_t time) { return time / kMicrosPerHour; }, true},
    {"minute", "minute m min mins minutes", [](int64_t time) { return time / kMicrosPerMinute % 60; }, true},
    {"second", "", [](int64_t time) { return time / kMicrosPerSecond % 60; }, true},
});

bool IsAmong(std::string_view word, std::string_view words) {
  return !word.empty() && std::ranges::count(SplitAt(words, ' '), LowerAscii(word)) > 0;
}

Typed PartOf(Call& call, const Part& part) {
  call.Coerce(call.args.size() - 1, part.of_time ? TypeId::kTimestamp : TypeId::kDate);
  return call.emitter.Native(
      fmt::format("{}/{}", part.functions, part.fields), TypeId::kInt, call.args.back(),
      [part, zone = call.zone()](const Args& a) {
        return part.of(part.of_time ? FloorMod(zone.ToLocal(a.Int(0)), kMicrosPerDay) : a.Int(0));
      });
}

Typed ExtractField(Call& call) {
  const std::string field = call.TextAt(0);
  for (const Part& part : kParts) {
    if (IsAmong(field, part.fields)) return PartOf(call, part);
  }
  if (!IsAmong(field, "second s sec seconds secs")) call.Fail(fmt::format("there is no field \"{}\"", field));
  call.Coerce(1, TypeId::kTimestamp);
  return call.Strict(Type::DecimalOf(8, 6), [zone = call.zone()](const Args& a) {
    return Cell(Int128{FloorMod(zone.ToLocal(a.Int(1)), kMicrosPerMinute)});
  });
}

/// A unit to cut down to: some months, a week, or some microseconds. None of them if its name is unknown.
struct Grain {
  int months = 0;
  bool week = false;
  int64_t micros = 0;

  static Grain Named(const std::string& name) {
    if (IsAmong(name, "year yyyy yy")) return {.months = 12};
    if (IsAmong(name, "quarter")) return {.months = 3};
    if (IsAmong(name, "month mon mm")) return {.months = 1};
    if (IsAmong(name, "day dd")) return {.micros = kMicrosPerDay};
    if (IsAmong(name, "hour")) return {.micros = kMicrosPerHour};
    if (IsAmong(name, "minute")) return {.micros = kMicrosPerMinute};
    if (IsAmong(name, "second")) return {.micros = kMicrosPerSecond};
    if (IsAmong(name, "millisecond")) return {.micros = 1000};
    return {.week = IsAmong(name, "week"), .micros = IsAmong(name, "microsecond") ? 1 : 0};
  }

  std::optional<int64_t> FirstDay(int64_t days) const {
    if (week) return days + 1 - Weekday(days);
    if (months == 0) return std::nullopt;
    const CivilDate date = CivilDate::FromDays(days);
    return CivilDate{date.year, date.month - ((date.month - 1) % months)}.ToDays();
  }
};

Typed TruncateDate(Call& call) {
  return call.Strict(TypeId::kDate, [grain = call.Prepared(1, Grain::Named)](const Args& a) {
    return CellOrNull(grain(a).FirstDay(a.Int(0)));
  });
}

Typed TruncateTimestamp(Call& call) {
  return call.Strict(TypeId::kTimestamp, [grain = call.Prepared(0, Grain::Named), zone = call.zone()](const Args& a) {
    const int64_t local = zone.ToLocal(a.Int(1));
    if (const int64_t unit = grain(a).micros; unit > 0) {
      return IntCell(MoveLocally(a.Int(1), -FloorMod(local, unit), zone));
    }
    const std::optional<int64_t> day = grain(a).FirstDay(FloorDiv(local, kMicrosPerDay));
    return day ? IntCell(zone.FromLocal(*day * kMicrosPerDay)) : Cell();
  });
}

DatePattern PatternOf(const std::string& text) { return DatePattern(text); }

Typed Format(Call& call) {
  if (call.name() == "from_unixtime") call.args[0] = call.CastTo(call.args[0], TypeId::kTimestamp);
  return call.Strict(TypeId::kString, [pattern = call.Prepared(1, PatternOf), zone = call.zone()](const Args& a) {
    return a.Keep(pattern(a).Format(a.Int(0), zone));
  });
}

/// With a pattern it parses; without one it casts.
Typed ToTimestamp(Call& call) {
  if (call.args.size() == 1 || IsTime(call.type(0))) return call.CastTo(call.args[0], TypeId::kTimestamp);
  call.Coerce(0, TypeId::kString);
  return call.emitter.Native("parse", TypeId::kTimestamp, call.args,
                             [pattern = call.Prepared(1, PatternOf), zone = call.zone()](const Args& a) {
                               return CellOrNull(pattern(a).Parse(a.Text(0), zone));
                             });
}

Typed ToDate(Call& call) {
  if (call.args.size() == 1 && !IsTime(call.type(0))) call.Coerce(0, TypeId::kString);
  return call.CastTo(call.args.size() == 1 ? call.args[0] : ToTimestamp(call), TypeId::kDate);
}

Typed CurrentTime(Call& call) { return Constant(TypeId::kTimestamp, call.emitter.options().now); }

Typed UnixTimestamp(Call& call) {
  if (!call.args.empty() && call.type(0).IsNumeric()) call.Mismatch(0, "a string, a date or a timestamp");
  return call.emitter.Native("whole seconds", TypeId::kLong, call.args.empty() ? CurrentTime(call) : ToTimestamp(call),
                             [](const Args& a) { return IntCell(a.Int(0) / kMicrosPerSecond); });
}

Typed ShiftZone(Call& call) {
  const auto zone = call.Prepared<TimeZone>(1, [](const std::string& id) { return TimeZone::Parse(id); });
  return call.Strict(TypeId::kTimestamp, [zone, to_utc = call.name() == "to_utc_timestamp"](const Args& a) {
    return IntCell(to_utc ? zone(a).FromLocal(a.Int(0)) : zone(a).ToLocal(a.Int(0)));
  });
}

Cell LastDay(const Args& a) {
  const CivilDate date = CivilDate::FromDays(a.Int(0));
  return a.Int(0) + date.DaysInMonth() - date.day;
}

}  // namespace

Functions CalendarFunctions() {
  Functions functions = {
      {"current_timestamp, now", "", CurrentTime},
      {"current_date, curdate", "", [](Call& call) { return call.CastTo(CurrentTime(call), TypeId::kDate); }},
      {"extract, date_part, datepart", "string, any", ExtractField},
      {"trunc", "date, string", TruncateDate},
      {"date_trunc", "string, timestamp", TruncateTimestamp},
      {"last_day", "date", Native(TypeId::kDate, LastDay)},
      {"date_format", "timestamp, string", Format},
      {"from_unixtime", "bigint, string='yyyy-MM-dd HH:mm:ss'", Format},
      {"to_timestamp", "any, string?", ToTimestamp},
      {"to_date", "any, string?", ToDate},
      {"unix_timestamp, to_unix_timestamp", "any?, string='yyyy-MM-dd HH:mm:ss'", UnixTimestamp},
      {"from_utc_timestamp, to_utc_timestamp", "timestamp, string", ShiftZone},
  };
  for (const Part& part : kParts) {
    if (!part.functions.empty())
      functions.push_back({part.functions, "any", [&](Call& call) { return PartOf(call, part); }});
  }
  return functions;
}

}  // namespace assay::sparksql
