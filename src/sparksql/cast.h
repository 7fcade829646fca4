#pragma once

#include <cstdint>
#include <optional>

#include "sparksql/emitter.h"

namespace assay::sparksql {

enum class CastMode : uint8_t {
  kLenient,  // CAST: what does not fit wraps around, saturates or becomes null
  kTry,      // try_cast: it always becomes null
};

/// Converts the one argument, which is not null. Empty if Spark has no such cast, or Assay does not.
Compute CastFunction(const Type& from, const Type& to, const TimeZone& zone, CastMode mode = CastMode::kLenient);

/// Throws SqlMistake.
Typed Cast(Emitter& emitter, const Typed& value, const Type& to, const Place& place,
           CastMode mode = CastMode::kLenient);

/// Whether Spark casts an argument to the type that a function wants, unasked.
bool CastsImplicitly(const Type& from, const Type& to);

/// Keeps the low bits that an integral type has room for.
int64_t WrapAround(int64_t value, const Type& type);
/// Java's cast of a double to a long.
int64_t SaturatedLong(double value);
/// Rounds half away from zero. Null if it does not fit.
Cell FitDecimal(const std::optional<Decimal>& value, const Type& type);

}  // namespace assay::sparksql
