#pragma once

#include <string>

#include "engine/results.h"

namespace assay {

/// The report for people: failures with their rows, then passed checks, metrics, and the verdict last.
std::string TextReport(const Results& results, bool colour);

}  // namespace assay
