#pragma once

#include <compare>
#include <span>

#include "sparksql/emitter.h"

// How Spark compares values.
namespace assay::sparksql {

/// The type that both sides of a comparison are cast to, if they can be compared.
std::optional<Type> ComparisonType(const Type& a, const Type& b, bool equality);

/// Null is the least, NaN is the greatest number, and -0.0 equals 0.0.
std::weak_ordering CompareCells(const Type& type, const Cell& a, const Cell& b);

/// Throws SqlMistake for a map.
void RequireOrdered(const Type& type, const Place& place);
/// A stand-in that DuckDB compares and sorts as Spark does the value.
Typed Comparable(Emitter& emitter, const Typed& value, const Place& place);
/// The value with one form for zero and one for NaN, as a key of a group has it.
Typed Normalized(Emitter& emitter, const Typed& value, const Place& place);

/// Casts the values to their common type. `what` names them in a message. Throws SqlMistake.
std::vector<Typed> Unify(Emitter& emitter, std::span<const Typed> values, const Place& place, std::string_view what,
                         bool to_text = true);
/// An integer literal beside a decimal has only the digits that it needs.
void NarrowLiteralBesideDecimal(Typed& a, Typed& b);
/// `symbol` is one of = <=> < <= > >=.
Typed Compare(Emitter& emitter, std::string_view symbol, Typed a, Typed b, const Place& place);
/// The two sides of a comparison, cast to the type in which they are compared.
std::vector<Typed> ComparedSides(Emitter& emitter, bool equality, Typed a, Typed b, const Place& place);

}  // namespace assay::sparksql
