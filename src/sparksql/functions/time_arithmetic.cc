#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"
#include "sparksql/functions/families.h"
#include "sparksql/ordering.h"

namespace assay::sparksql {
namespace {

int64_t Checked(Int128 micros) {
  if (micros != static_cast<int64_t>(micros)) throw BadValue("a timestamp or an interval overflows");
  return static_cast<int64_t>(micros);
}

/// The day stays, unless the month is too short for it.
int64_t AddMonths(int64_t days, int64_t months) {
  const CivilDate from = CivilDate::FromDays(days);
  const int64_t month = (from.year * 12) + from.month - 1 + months;
  CivilDate to{FloorDiv(month, 12), static_cast<int>(FloorMod(month, 12)) + 1};
  if (std::abs(to.year) > kFarthestYear) throw BadValue("a date overflows");
  to.day = std::min(from.day, to.DaysInMonth());
  return to.ToDays();
}

Instant AddMonths(Instant instant, int64_t months, const TimeZone& zone) {
  const int64_t days = FloorDiv(zone.ToLocal(instant), kMicrosPerDay);
  return MoveLocally(instant, Int128{AddMonths(days, months) - days} * kMicrosPerDay, zone);
}

/// Whole days count on the calendar, and the rest as time that passes.
Instant AddMicros(Instant instant, Int128 micros, const TimeZone& zone) {
  const Int128 rest = micros % kMicrosPerDay;
  return Checked(MoveLocally(instant, micros - rest, zone) + rest);
}

/// A time on the calendar, to count months by.
struct MonthAndRest {
  int64_t month;
  CivilDate date;
  int64_t time;

  explicit MonthAndRest(int64_t local)
      : date(CivilDate::FromDays(FloorDiv(local, kMicrosPerDay))), time(FloorMod(local, kMicrosPerDay)) {
    month = (date.year * 12) + date.month;
  }
};

Typed MonthsBetween(Call& call) {
  return call.Strict(TypeId::kDouble, [zone = call.zone()](const Args& a) -> Cell {
    const MonthAndRest end(zone.ToLocal(a.Int(0)));
    const MonthAndRest start(zone.ToLocal(a.Int(1)));
    const auto months = static_cast<double>(end.month - start.month);
    const auto is_last = [](const CivilDate& date) { return date.day == date.DaysInMonth(); };
    if (end.date.day == start.date.day || (is_last(end.date) && is_last(start.date))) return months;
    const auto seconds = [&](const MonthAndRest& at, Instant instant) {
      const Instant midnight = zone.FromLocal(at.date.ToDays() * kMicrosPerDay);
      return (at.date.day * kSecondsPerDay) + ((instant - midnight) / kMicrosPerSecond);
    };
    const double exact =
        months + (static_cast<double>(seconds(end, a.Int(0)) - seconds(start, a.Int(1))) / (31 * kSecondsPerDay));
    return a.Int(2) != 0 ? std::floor((exact * 1e8) + 0.5) / 1e8 : exact;
  });
}

int64_t WholeMonths(int64_t from_local, int64_t to_local) {
  const MonthAndRest start(from_local);
  // A last day that has not reached the time of the first does not count.
  const int64_t days = FloorDiv(to_local, kMicrosPerDay) - FloorDiv(from_local, kMicrosPerDay);
  const int64_t time = FloorMod(to_local, kMicrosPerDay);
  if (days > 0 && time < start.time) to_local -= kMicrosPerDay;
  if (days < 0 && time > start.time) to_local += kMicrosPerDay;
  const MonthAndRest end(to_local);
  return (((end.month - start.month) * 32) + end.date.day - start.date.day) / 32;
}

struct Unit {
  std::string_view name;
  int64_t micros;
  int64_t months = 0;
};

Unit UnitNamed(const Call& call) {
  constexpr auto kUnits = std::to_array<Unit>({{"microsecond", 1},
                                               {"millisecond", 1000},
                                               {"second", kMicrosPerSecond},
                                               {"minute", 60 * kMicrosPerSecond},
                                               {"hour", 3600 * kMicrosPerSecond},
                                               {"day", kMicrosPerDay},
                                               {"dayofyear", kMicrosPerDay},
                                               {"week", 7 * kMicrosPerDay},
                                               {"month", 0, 1},
                                               {"quarter", 0, 3},
                                               {"year", 0, 12}});
  const auto* unit = std::ranges::find(kUnits, LowerAscii(call.TextAt(0)), &Unit::name);
  if (unit == kUnits.end()) call.Fail(fmt::format("there is no unit \"{}\"", call.TextAt(0)));
  return *unit;
}

Typed TimestampAdd(Call& call) {
  return call.Strict(TypeId::kTimestamp, [unit = UnitNamed(call), zone = call.zone()](const Args& a) {
    if (unit.months > 0) return AddMonths(a.Int(2), a.Int(1) * unit.months, zone);
    return AddMicros(a.Int(2), Int128{a.Int(1)} * unit.micros, zone);
  });
}

Typed TimestampDifference(Call& call) {
  return call.Strict(TypeId::kLong, [unit = UnitNamed(call), zone = call.zone()](const Args& a) {
    const int64_t from = zone.ToLocal(a.Int(1));
    const int64_t to = zone.ToLocal(a.Int(2));
    return unit.months > 0 ? WholeMonths(from, to) / unit.months : Checked((Int128{to} - from) / unit.micros);
  });
}

Typed AddDays(Call& call) {
  const int64_t sign = call.name() == "-" || call.name() == "date_sub" ? -1 : 1;
  return call.Strict(TypeId::kDate,
                     [sign](const Args& a) { return IntCell(static_cast<int32_t>(a.Int(0) + (sign * a.Int(1)))); });
}

Typed SubtractTimes(Call& call) {
  const bool dates = call.type(0).id != TypeId::kTimestamp && call.type(1).id == TypeId::kDate;
  if (!dates && (IsString(call.type(1)) || !IsTime(call.type(1))) && !IsVoid(call.type(1))) {
    call.Mismatch(1, "a date, a timestamp or an interval");
  }
  for (size_t i = 0; i < 2; ++i) call.Coerce(i, dates ? TypeId::kDate : TypeId::kTimestamp);
  return call.Strict(DurationType(dates ? kMicrosPerDay : kMicrosPerSecond),
                     [dates, zone = call.zone()](const Args& a) {
                       if (dates) return Checked(Int128{a.Int(0) - a.Int(1)} * kMicrosPerDay);
                       return Checked(Int128{zone.ToLocal(a.Int(0))} - zone.ToLocal(a.Int(1)));
                     });
}

Typed AddInterval(Call& call, int64_t sign) {
  const Type from = call.type(0);
  const bool months = IsMonths(call.type(1));
  if (IsInterval(from)) {
    const std::optional<Type> common = CommonType(TypesOf(call.args), false);
    if (!common) call.Mismatch(1, "a " + NameOf(from));
    return call.Strict(*common, [sign](const Args& a) { return Checked(a.Int(0) + (Int128{sign} * a.Int(1))); });
  }
  if (from.id == TypeId::kDate && (months || UnitOf(call.type(1)) == kMicrosPerDay)) {
    return call.Strict(from, [=](const Args& a) {
      return months ? AddMonths(a.Int(0), sign * a.Int(1)) : a.Int(0) + (sign * (a.Int(1) / kMicrosPerDay));
    });
  }
  if (!IsTime(from) && (months || !IsString(from))) call.Mismatch(0, "a date or a timestamp");
  call.Coerce(0, TypeId::kTimestamp);
  const Typed moved = call.Strict(TypeId::kTimestamp, [=, zone = call.zone()](const Args& a) {
    return months ? AddMonths(a.Int(0), sign * a.Int(1), zone) : AddMicros(a.Int(0), Int128{sign} * a.Int(1), zone);
  });
  return IsString(from) ? call.CastTo(moved, from) : moved;
}

/// `at(n)` is the value after n steps, which go up or down as `step` does.
template <typename At>
Cell Steps(const Args& a, int64_t step, At at) {
  const int64_t start = a.Int(0);
  const int64_t stop = a.Int(1);
  if (start != stop && (step == 0 || (start < stop) != (step > 0)))
    throw BadValue("a sequence steps away from its end");
  std::string packed;
  Pack(start, packed);
  for (int64_t n = 1; start != stop; ++n) {
    const Int128 value = at(n);
    if (step > 0 ? value > stop : value < stop) break;
    RequireModestSize("sequence", n);
    Pack(static_cast<int64_t>(value), packed);
  }
  return a.Keep(std::move(packed));
}

Typed Sequence(Call& call) {
  const bool of_times = IsTime(call.type(0));
  std::vector<Typed> ends = Unify(call.emitter, std::span(call.args).first(of_times ? 2 : call.args.size()),
                                  call.place(), "the arguments of sequence", false);
  std::ranges::move(ends, call.args.begin());
  const Type type = call.type(0);
  if (!of_times && !type.IsIntegral()) call.Mismatch(0, "an integer, a date or a timestamp");
  const bool dates = type.id == TypeId::kDate;
  const Type step_type = call.args.size() > 2 ? call.type(2) : DurationType(kMicrosPerDay);
  const bool months = IsMonths(step_type);
  if (of_times && !months && (!IsDuration(step_type) || (dates && UnitOf(step_type) != kMicrosPerDay))) {
    call.Mismatch(2, dates ? "an interval of days or months" : "an interval");
  }
  return call.Strict(Type::ArrayOf(type), [=, zone = call.zone()](const Args& a) {
    const int64_t step = a.size() > 2 ? a.Int(2) : (a.Int(0) <= a.Int(1) ? 1 : -1) * (of_times ? kMicrosPerDay : 1);
    return Steps(a, step, [&](int64_t n) -> Int128 {
      if (months) return dates ? AddMonths(a.Int(0), n * step) : AddMonths(a.Int(0), n * step, zone);
      if (of_times && !dates) return AddMicros(a.Int(0), Int128{n} * step, zone);
      return a.Int(0) + (Int128{n} * (dates ? step / kMicrosPerDay : step));
    });
  });
}

}  // namespace

Instant MoveLocally(Instant instant, Int128 micros, const TimeZone& zone) {
  const Instant moved = Checked(instant + micros);
  const int offset = zone.OffsetAt(instant);
  return zone.OffsetAt(moved) == offset ? moved : zone.FromLocal(moved + (offset * kMicrosPerSecond));
}

Typed AddTimes(Call& call) {
  const bool adds = call.name() == "+";
  if (adds && !IsTime(call.type(0)) && !IsInterval(call.type(1))) std::swap(call.args[0], call.args[1]);
  if (IsInterval(call.type(1))) return AddInterval(call, adds ? 1 : -1);
  if (call.type(0).id == TypeId::kDate && call.type(1).IsIntegral() && call.type(1).id != TypeId::kLong) {
    return AddDays(call);
  }
  if (adds) call.Fail(fmt::format("cannot add {} to {}", NameOf(call.type(1)), NameOf(call.type(0))));
  return SubtractTimes(call);
}

Functions TimeArithmeticFunctions() {
  return {
      {"datediff, date_diff", "date, date", Sql(TypeId::kInt, "{0} - {1}")},
      {"date_add, dateadd, date_sub", "date, integer", AddDays},
      {"add_months", "date, int",
       Native(TypeId::kDate, [](const Args& a) { return IntCell(AddMonths(a.Int(0), a.Int(1))); })},
      {"months_between", "timestamp, timestamp, boolean=true", MonthsBetween},
      {"timestampadd", "string, int, timestamp", TimestampAdd},
      {"timestampdiff", "string, timestamp, timestamp", TimestampDifference},
      {"sequence", "any, any, any?", Sequence},
  };
}

}  // namespace assay::sparksql
