#pragma once

#include <span>
#include <string>
#include <string_view>

namespace assay {

/// A hint for a name that is not among `valid`: the nearest one if it is close, else a list of them.
std::string Suggest(std::string_view wrong, std::span<const std::string> valid);

}  // namespace assay
