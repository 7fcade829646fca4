#include "column/column.h"

#include "column/kernels.h"

namespace assay {

Column Column::Constant(std::shared_ptr<const Values> dictionary, size_t rows) {
  const bool present = dictionary->size() > 0;
  Column column{.valid = Bitmap(rows, present), .values = std::move(dictionary), .coded = true, .lasting = true};
  std::ranges::fill(column.codes.Resize(present ? rows : 0), 0);
  return column;
}

Bitmap Column::RowsWhere(const Bitmap& marked_values) const {
  const size_t marked = marked_values.Count();
  if (marked == marked_values.size()) return valid;
  if (marked == 0) return Bitmap(rows());
  const Bitmap marked_cells = coded ? kernels::LookUpBits(marked_values, codes) : marked_values;
  return cells() == rows() ? marked_cells : kernels::Spread(marked_cells, valid);
}

Cell Column::At(size_t row) const {
  if (!valid[row]) return {};
  const size_t cell = valid.CountBefore(row);
  return values->At(coded ? codes[cell] : cell);
}

Column Column::Select(const Bitmap& chosen) const {
  if (cells() == rows()) {
    Column dense{.valid = Bitmap(chosen.Count(), true), .values = values, .coded = true, .lasting = lasting};
    kernels::Pick(chosen, coded ? codes.data() : nullptr, dense.codes.Resize(dense.rows()).data());
    return dense;
  }
  Column selected{.valid = Bitmap(chosen.Count()), .values = values, .coded = true, .lasting = lasting};
  selected.codes.Resize((chosen & valid).Count());
  size_t next_row = 0;
  size_t next_cell = 0;
  size_t cells_before = 0;
  for (size_t w = 0; w < chosen.words().size(); ++w) {
    const uint64_t present = valid.words()[w];
    for (uint64_t word = chosen.words()[w]; word != 0; word &= word - 1, ++next_row) {
      const uint64_t bit = word & -word;
      if ((present & bit) == 0) continue;
      const size_t cell = cells_before + std::popcount(present & (bit - 1));
      selected.valid.Set(next_row);
      selected.codes[next_cell++] = coded ? codes[cell] : static_cast<uint32_t>(cell);
    }
    cells_before += std::popcount(present);
  }
  return selected;
}

Batch Batch::Select(const Bitmap& chosen) const {
  Batch selected{.rows = chosen.Count(), .first = first};
  for (const Column& column : columns) selected.columns.push_back(column.Select(chosen));
  selected.origins.resize(selected.rows);
  kernels::Pick(chosen, origins.empty() ? nullptr : origins.data(), selected.origins.data());
  return selected;
}

}  // namespace assay
