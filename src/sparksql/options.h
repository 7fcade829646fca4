#pragma once

#include "base/time.h"

namespace assay::sparksql {

/// What a Spark session would settle.
struct Options {
  bool case_sensitive = false;
  TimeZone zone;
  /// The value of `current_timestamp()`.
  Instant now = 0;
  /// Adds `matches`, `reg_replace` and `index_of`.
  bool griffin_functions = false;
};

}  // namespace assay::sparksql
