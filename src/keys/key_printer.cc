#include "keys/key_printer.h"

#include <algorithm>
#include <cstring>

namespace assay {
namespace {

size_t WidthOf(const Column& column) {
  const Storage storage = column.type().storage();
  return storage == Storage::kInteger || storage == Storage::kReal ? 8 : 16;
}

/// Writes each cell at its row's `stride`: a number as itself, and bytes as their fingerprint.
void WriteCells(const Column& column, char* first, size_t stride) {
  const auto write = [&](auto identity_of) {
    column.ForEachCell([&](size_t row, size_t value) {
      const auto identity = identity_of(value);
      std::memcpy(first + (row * stride), &identity, sizeof identity);
    });
  };
  column.values->Visit([&]<typename T>(std::span<const T> values) {
    if constexpr (std::is_same_v<T, std::string_view>) {
      write([prints = column.values->Fingerprints()](size_t i) { return prints[i]; });
    } else if constexpr (std::is_same_v<T, double>) {
      write([&](size_t i) { return KeyIdentity(values[i]); });
    } else {
      write([&](size_t i) { return values[i]; });
    }
  });
}

}  // namespace

std::span<const Fingerprint> KeyPrinter::ByValue(const Values& values) {
  if (values.type().storage() == Storage::kBytes) return values.Fingerprints();
  const std::span<Fingerprint> prints = by_value_.Resize(values.size());
  values.Visit([&]<typename T>(std::span<const T> stored) {
    std::ranges::transform(stored, prints.begin(), [](const T& value) {
      if constexpr (std::is_same_v<T, int64_t>) {
        return FingerprintOfWord(value);
      } else if constexpr (std::is_same_v<T, double>) {
        return FingerprintOfWord(KeyIdentity(value));
      } else {
        return Fingerprint::Of({reinterpret_cast<const char*>(&value), sizeof value});
      }
    });
  });
  return prints;
}

std::span<const Fingerprint> KeyPrinter::ByRow(Columns key) {
  if (key.size() == 1) return key[0]->ByRow(ByValue(*key[0]->values), by_row_);

  // Each row becomes a record of fixed width: its cells, then a bit for each that is null.
  const size_t rows = key[0]->rows();
  size_t cells_width = 0;
  for (const Column* column : key) cells_width += WidthOf(*column);
  const size_t stride = cells_width + ((key.size() + 7) / 8);
  char* records = records_.Resize(rows * stride).data();
  std::ranges::fill(records_, 0);
  size_t offset = 0;
  for (size_t c = 0; c < key.size(); offset += WidthOf(*key[c++])) {
    WriteCells(*key[c], records + offset, stride);
    (~key[c]->valid).ForEach([&](size_t row) {
      records[(row * stride) + cells_width + (c / 8)] |= static_cast<char>(1 << (c % 8));
    });
  }
  const std::span<Fingerprint> prints = by_row_.Resize(rows);
  for (size_t row = 0; row < rows; ++row) prints[row] = Fingerprint::Of({records + (row * stride), stride});
  return prints;
}

}  // namespace assay
