#include "engine/results.h"

#include <algorithm>

namespace assay {

bool Results::Succeeded() const {
  return std::ranges::all_of(checks, [](const CheckResult& check) { return check.status == Status::kSuccess; });
}

bool Results::FailsTheRun() const {
  return std::ranges::any_of(checks, [&](const CheckResult& check) {
    return check.status != Status::kSuccess &&
           (fail_on == FailOn::kAll || (fail_on == FailOn::kCritical && check.critical));
  });
}

}  // namespace assay
