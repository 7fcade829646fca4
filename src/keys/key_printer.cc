#include "keys/key_printer.h"

#include <algorithm>
#include <cstring>

namespace assay {
namespace {

/// What stands for a column's cells in a record, by row: a number itself, and bytes by their fingerprint.
struct Identities {
  explicit Identities(const Column& column) {
    const Values& values = *column.values;
    const Storage storage = values.type().storage();
    if (storage == Storage::kBytes) {
      Set(column.ByRow(values.Fingerprints(), prints));
    } else if (storage == Storage::kDecimal) {
      Set(column.ByRow(values.As<Int128>(), decimals));
    } else if (storage == Storage::kInteger) {
      Set(column.ByRow(values.As<int64_t>(), words));
    } else {
      Buffer<double> room;
      const std::span<const double> reals = column.ByRow(values.As<double>(), room);
      std::ranges::transform(reals, words.Resize(reals.size()).begin(), [](double real) { return KeyIdentity(real); });
      Set<int64_t>(words);
    }
  }

  template <typename T>
  void Set(std::span<const T> by_row) {
    bytes = reinterpret_cast<const char*>(by_row.data());
    width = sizeof(T);
  }

  template <size_t Width>
  void Write(size_t first, size_t count, char* out, size_t stride) const {
    const char* in = bytes + (first * Width);
    for (size_t i = 0; i < count; ++i) std::memcpy(out + (i * stride), in + (i * Width), Width);
  }

  const char* bytes = nullptr;
  size_t width = 0;
  Buffer<int64_t> words;
  Buffer<Int128> decimals;
  Buffer<Fingerprint> prints;
};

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

  // Each row becomes a record of fixed width: its cells, then a bit for each that is null. One word of a bitmap's
  // worth of records is made at a time, so they are still in the nearest cache when they are hashed.
  std::vector<Identities> cells;
  size_t cells_width = 0;
  for (const Column* column : key) cells_width += cells.emplace_back(*column).width;
  const size_t stride = cells_width + ((key.size() + 7) / 8);
  std::vector<char> records(Bitmap::kWordBits * stride);
  const std::span<Fingerprint> prints = by_row_.Resize(key[0]->rows());
  bool has_null_bits = false;
  for (size_t first = 0; first < prints.size(); first += Bitmap::kWordBits) {
    const size_t count = std::min(Bitmap::kWordBits, prints.size() - first);
    if (std::exchange(has_null_bits, false)) std::ranges::fill(records, 0);
    for (size_t c = 0, offset = 0; c < key.size(); offset += cells[c++].width) {
      cells[c].width == 8 ? cells[c].Write<8>(first, count, &records[offset], stride)
                          : cells[c].Write<16>(first, count, &records[offset], stride);
      for (uint64_t nulls = ~key[c]->valid.words()[first / Bitmap::kWordBits]; nulls != 0; nulls &= nulls - 1) {
        char& flags = records[(std::countr_zero(nulls) * stride) + cells_width + (c / 8)];
        flags = static_cast<char>(flags | (1 << (c % 8)));
        has_null_bits = true;
      }
    }
    for (size_t i = 0; i < count; ++i) prints[first + i] = Fingerprint::Of({&records[i * stride], stride});
  }
  return prints;
}

}  // namespace assay
