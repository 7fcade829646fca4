#pragma once

#include <functional>
#include <string_view>

#include "engine/results.h"
#include "job/output.h"

namespace assay {

struct Delivery {
  const Results* results;
  /// Unique to the run.
  std::string run_id;
  TimeZone zone;
  int threads;
  std::function<void(std::string_view)> console;
};

/// Sends the figures and records that the measures ask for. Throws RunFailure.
void Deliver(const Sink& sink, const Delivery& delivery);

}  // namespace assay
