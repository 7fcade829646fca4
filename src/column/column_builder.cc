#include "column/column_builder.h"

namespace assay {

Column ColumnOf(const Type& type, std::span<const Cell> cells) {
  auto values = std::make_shared<Values>(type);
  Column column{.valid = Bitmap::Where(cells.size(), [&](size_t i) { return !IsNull(cells[i]); }), .values = values};
  values->Visit([&]<typename T>(std::span<const T> /*none yet*/) {
    auto out = values->Refill<T>(column.valid.Count()).begin();
    column.valid.ForEach([&](size_t row) {
      if constexpr (std::is_same_v<T, std::string_view>) {
        *out++ = values->arena().Copy(std::get<T>(cells[row]));
      } else {
        *out++ = std::get<T>(cells[row]);
      }
    });
  });
  return column;
}

}  // namespace assay
