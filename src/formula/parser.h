#pragma once

#include "formula/formula.h"

namespace assay {

/// Adds the metrics that the text names to `metrics`, which the nodes then refer to. Throws BadValue.
Formula::Node ParseFormula(std::string_view text, Formula::Yields yields, std::vector<std::string>& metrics);

}  // namespace assay
