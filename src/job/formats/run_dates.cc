#include "job/formats/run_dates.h"

namespace assay {
namespace {

Instant ParseReferenceDate(const std::string& text, const DateOptions& options, Instant now, Diagnostics& diagnostics) {
  const DatePattern pattern = options.reference_format.value_or(DatePattern("yyyy-MM-dd['T'HH:mm:ss[.SSS]]"));
  // A time alone is today's.
  const std::string today = pattern.HasDate() ? "" : DatePattern("yyyy-MM-dd ").Format(now, options.zone);
  const DatePattern whole = today.empty() ? pattern : DatePattern("yyyy-MM-dd " + pattern.text());
  if (const std::optional<Instant> parsed = whole.Parse(today + text, options.zone)) return *parsed;
  diagnostics.Error({}, fmt::format("the reference date \"{}\" does not have the format {}", text, pattern.text()),
                    fmt::format("for example: -d {}", pattern.Format(now, options.zone)));
  return now;
}

}  // namespace

RunDates SettleDates(const JobRequest& request, const DateOptions& options, Diagnostics& diagnostics,
                     std::optional<Instant> fixed) {
  const Instant now = Now() / 1000 * 1000;
  const Instant reference = fixed.value_or(
      request.reference_date ? ParseReferenceDate(*request.reference_date, options, now, diagnostics) : now);
  const DatePattern usual("yyyy-MM-dd'T'HH:mm:ss.SSS");
  return {{reference, options.reference_format.value_or(usual).Format(reference, options.zone)},
          {now, options.execution_format.value_or(usual).Format(now, options.zone)}};
}

}  // namespace assay
