#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/buffer.h"
#include "column/bitmap.h"
#include "column/values.h"

namespace assay {

/// One column of a batch. Only the rows that are not null have a *cell*, and cell i is value i, or with codes,
/// value `codes[i]`. A constant column is a dictionary of one entry.
///
/// So a metric works on Values, once for each distinct one, and the functions here carry its findings to the rows.
struct Column {
  Bitmap valid;
  std::shared_ptr<const Values> values;
  Buffer<uint32_t> codes;
  bool coded = false;
  /// `values` is a dictionary that owns its bytes and never changes, so it may be kept after the batch.
  bool lasting = false;

  /// `dictionary` holds the one value, or nothing for null.
  static Column Constant(std::shared_ptr<const Values> dictionary, size_t rows);

  const Type& type() const { return values->type(); }
  size_t rows() const { return valid.size(); }
  size_t cells() const { return coded ? codes.size() : values->size(); }

  /// The rows whose value is marked.
  Bitmap RowsWhere(const Bitmap& marked_values) const;

  /// Calls `visit(row, index of its value)` for each row that is not null, in order.
  template <typename Visit>
  void ForEachCell(Visit visit) const {
    const auto walk = [&](auto value_of) {
      if (const size_t count = cells(); count == rows()) {
        for (size_t row = 0; row < count; ++row) visit(row, value_of(row));
      } else {
        valid.ForEach([&, cell = size_t{0}](size_t row) mutable { visit(row, value_of(cell++)); });
      }
    };
    if (coded) {
      walk([indices = codes.data()](size_t cell) -> size_t { return indices[cell]; });
    } else {
      walk([](size_t cell) { return cell; });
    }
  }

  /// Lines up something that each value has with the rows, in `room` if need be. Null rows get T().
  template <typename T>
  std::span<const T> ByRow(std::span<const T> by_value, Buffer<T>& room) const {
    if (!coded && cells() == rows()) return by_value;
    const std::span<T> by_row = room.Resize(rows());
    if (cells() != rows()) std::ranges::fill(by_row, T());
    ForEachCell([&](size_t row, size_t value) { by_row[row] = by_value[value]; });
    return by_row;
  }

  Cell At(size_t row) const;
  /// The chosen rows. They share this column's values, and so its readings.
  Column Select(const Bitmap& chosen) const;
};

/// The columns that one metric reads.
using Columns = std::span<const Column* const>;

/// Where a row is: the number of its split, then its number in the split. Addresses order rows as the source does.
using Address = uint64_t;
inline constexpr int kRowBits = 40;
constexpr Address AddressOf(uint64_t split, uint64_t row) { return (split << kRowBits) | row; }
constexpr uint64_t SplitOf(Address address) { return address >> kRowBits; }
constexpr uint64_t RowOf(Address address) { return address & ((uint64_t{1} << kRowBits) - 1); }

/// Some consecutive rows of a split, or a selection of them.
struct Batch {
  size_t rows = 0;
  std::vector<Column> columns;
  /// The address of the first of the consecutive rows.
  Address first = 0;
  /// After a selection, each row's number among the consecutive rows. Else empty.
  std::vector<uint32_t> origins;

  size_t OriginOf(size_t row) const { return origins.empty() ? row : origins[row]; }
  Address AddressAt(size_t row) const { return first + OriginOf(row); }
  /// Rows keep their addresses.
  Batch Select(const Bitmap& chosen) const;
};

}  // namespace assay
