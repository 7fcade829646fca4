#pragma once

#include <string>

#include "engine/results.h"

namespace assay {

/// The one line of JSON that sinks get for a measure, in its shape. Values are strings, as Griffin sends them.
std::string MeasureMessage(const MeasureResult& measure, const Results& results, const std::string& run_id);

}  // namespace assay
