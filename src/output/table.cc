#include "output/table.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"

namespace assay {

std::string AlignedRows(const std::vector<std::vector<std::string>>& rows, std::string_view indent) {
  // One long cell should not push all the others aside.
  constexpr size_t kWidest = 48;
  std::vector<size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], std::min(kWidest, CountCodePoints(Printable(row[i]))));
  }
  std::string out;
  for (const std::vector<std::string>& row : rows) {
    std::string line(indent);
    for (size_t i = 0; i < row.size(); ++i) line += fmt::format("{:{}}  ", Printable(row[i]), widths[i]);
    out += fmt::format("{}\n", TrimRight(line));
  }
  return out;
}

}  // namespace assay
