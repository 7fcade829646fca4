#pragma once

#include <optional>

#include "job/formats/load.h"

namespace assay {

struct DateOptions {
  TimeZone zone;
  std::optional<DatePattern> reference_format;
  std::optional<DatePattern> execution_format;
};

struct RunDates {
  RunDate reference;
  RunDate execution;
};

/// The execution date is now. The reference date is `fixed`, or else the request's, or else now.
RunDates SettleDates(const JobRequest& request, const DateOptions& options, Diagnostics& diagnostics,
                     std::optional<Instant> fixed = std::nullopt);

}  // namespace assay
