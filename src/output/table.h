#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// Lines up cells for a terminal. They are made printable here.
std::string AlignedRows(const std::vector<std::vector<std::string>>& rows, std::string_view indent);

}  // namespace assay
