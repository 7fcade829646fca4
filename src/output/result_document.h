#pragma once

#include <string>

#include "engine/results.h"

namespace assay {

/// The JSON of `--format json`.
std::string ResultDocument(const Results& results);

}  // namespace assay
