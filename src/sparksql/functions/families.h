#pragma once

#include "sparksql/function.h"

// The tables of functions, a file for each, and what one family borrows from another.
namespace assay::sparksql {

Functions AggregateFunctions();
Functions ArithmeticFunctions();
Functions ArrayFunctions();
Functions CalendarFunctions();
Functions ConditionFunctions();
Functions FormatFunctions();
Functions GeneratorFunctions();
Functions HashFunctions();
Functions JsonFunctions();
Functions NestedFunctions();
Functions NumberFunctions();
Functions PatternFunctions();
Functions StatisticFunctions();
Functions TextFunctions();
Functions TimeArithmeticFunctions();
Functions WindowFunctions();

/// `+` or `-` with a date, a timestamp or an interval on either side.
Typed AddTimes(Call& call);
/// Moves a clock in `zone` by some microseconds. Where it shows a time twice, it keeps its offset if it can.
Instant MoveLocally(Instant instant, Int128 micros, const TimeZone& zone);
/// A field of a struct, or of each struct in an array.
Typed FieldOf(Emitter& emitter, const Typed& value, size_t field);
/// The same by name, or a map's value. Throws SqlMistake.
Typed MemberOf(Emitter& emitter, const Typed& value, const std::string& name, const Place& place);
Typed StructOf(Emitter& emitter, std::span<const Typed> values, std::span<const std::string> names);
/// The items without those that equal an earlier one.
std::vector<Cell> DistinctItems(const Type& element, std::span<const Cell> items);
/// The rows of a generator, each with its position in a last field. With `outer`, no rows become one of nulls.
Typed NumberedRows(Emitter& emitter, const Typed& rows, bool outer);

/// Stops a function from making a value that memory could not hold. Throws BadValue.
void RequireModestSize(std::string_view function, Int128 size);

}  // namespace assay::sparksql
