#include "query/vectors.h"

#include <array>
#include <bit>
#include <cstring>

#include "sparksql/types.h"

namespace assay::query {
namespace {

using sparksql::Carrier;
using sparksql::CarrierOf;

constexpr size_t kLongestInlined = sizeof(duckdb_string_t::value.inlined.inlined);

/// It is put together in registers: reading 16 bytes that were written in pieces would stall the processor.
[[gnu::always_inline]] inline duckdb_string_t Borrow(std::string_view text) {
  const size_t size = text.size();
  const char* bytes = text.data();
  uint64_t head = 0;
  uint64_t tail = 0;
  if (size < 4) {
    for (size_t i = 0; i < size; ++i) head |= uint64_t{static_cast<uint8_t>(bytes[i])} << (8 * i);
  } else {
    head = LoadUnaligned<uint32_t>(bytes);
    if (size > kLongestInlined) {
      tail = reinterpret_cast<uintptr_t>(bytes);
    } else if (size > 8) {
      tail = LoadUnaligned<uint64_t>(bytes + size - 8) >> (8 * (kLongestInlined - size));
    } else {
      tail = uint64_t{LoadUnaligned<uint32_t>(bytes + size - 4)} >> (8 * (8 - size));
    }
  }
  return std::bit_cast<duckdb_string_t>(std::array{size | (head << 32), tail});
}

/// Between a value in its storage and in its carrier.
template <typename To, typename From>
To Convert(const From& from) {
  if constexpr (std::is_same_v<From, duckdb_string_t>) {
    const size_t size = from.value.inlined.length;
    return {size > kLongestInlined ? from.value.pointer.ptr : from.value.inlined.inlined, size};
  } else if constexpr (std::is_same_v<To, duckdb_string_t>) {
    return Borrow(from);
  } else if constexpr (std::is_same_v<From, duckdb_hugeint>) {
    return LoadUnaligned<Int128>(&from);
  } else if constexpr (std::is_same_v<To, duckdb_hugeint>) {
    return {static_cast<uint64_t>(from), static_cast<int64_t>(from >> 64)};
  } else {
    return static_cast<To>(from);
  }
}

/// Calls `visit<Stored, Carried>()` with the type's two forms.
template <typename Visit>
void WithForms(const Type& type, Visit visit) {
  switch (CarrierOf(type)) {
    case Carrier::kBoolean:
      return visit.template operator()<int64_t, bool>();
    case Carrier::kBigint:
      if (type.id == TypeId::kDecimal) return visit.template operator()<Int128, int64_t>();
      return visit.template operator()<int64_t, int64_t>();
    case Carrier::kHugeint:
      return visit.template operator()<Int128, duckdb_hugeint>();
    case Carrier::kDouble:
      return visit.template operator()<double, double>();
    default:
      return visit.template operator()<std::string_view, duckdb_string_t>();
  }
}

uint64_t* WritableValidity(duckdb_vector vector) {
  Duck().vector_ensure_validity_writable(vector);
  return Duck().vector_get_validity(vector);
}

/// Puts `value_of(0)`, `value_of(1)` and so on in the rows that are valid.
template <typename T, typename ValueOf>
void Scatter(std::span<const uint64_t> valid, bool dense, std::span<T> out, ValueOf value_of) {
  if (dense) {
    for (size_t row = 0; row < out.size(); ++row) out[row] = value_of(row);
    return;
  }
  std::memset(out.data(), 0, out.size_bytes());
  size_t cell = 0;
  for (size_t w = 0; w < valid.size(); ++w) {
    for (uint64_t word = valid[w]; word != 0; word &= word - 1)
      out[(w * 64) + std::countr_zero(word)] = value_of(cell++);
  }
}

}  // namespace

LogicalType LogicalTypeOf(const Type& type) {
  constexpr std::array kTypes = {DUCKDB_TYPE_BOOLEAN, DUCKDB_TYPE_BIGINT,  DUCKDB_TYPE_HUGEINT,
                                 DUCKDB_TYPE_DOUBLE,  DUCKDB_TYPE_VARCHAR, DUCKDB_TYPE_BLOB};
  return LogicalType(Duck().create_logical_type(kTypes[static_cast<size_t>(CarrierOf(type))]));
}

void ColumnWriter::Start(const Column& column) {
  column_ = &column;
  row_ = cell_ = 0;
  const bool has_texts = column.lasting && column.type().storage() == Storage::kBytes;
  if (!has_texts || column.values != dictionary_) {
    dictionary_ = has_texts ? column.values : nullptr;
    cells_seen_ = 0;
    texts_.Resize(0);
  }
  cells_seen_ += column.cells();
  if (!has_texts || !texts_.empty() || cells_seen_ < dictionary_->size()) return;
  for (const std::string_view text : dictionary_->As<std::string_view>()) texts_.Append(Borrow(text));
}

void ColumnWriter::Write(size_t rows, duckdb_vector vector) {
  const std::span<const uint64_t> valid = column_->valid.words().subspan(row_ / 64, (rows + 63) / 64);
  size_t cells = 0;
  for (const uint64_t word : valid) cells += std::popcount(word);
  if (cells < rows) std::ranges::copy(valid, WritableValidity(vector));
  const uint32_t* codes = column_->coded ? column_->codes.data() + cell_ : nullptr;
  void* data = Duck().vector_get_data(vector);
  WithForms(column_->type(), [&]<typename Stored, typename Carried>() {
    const std::span out(static_cast<Carried*>(data), rows);
    const Stored* values = column_->values->As<Stored>().data();
    if constexpr (std::is_same_v<Carried, duckdb_string_t>) {
      if (!texts_.empty())
        return Scatter(valid, cells == rows, out, [=, texts = texts_.data()](size_t i) { return texts[codes[i]]; });
    }
    if constexpr (std::is_same_v<Stored, Carried>) {
      if (codes == nullptr && cells == rows) {
        std::copy_n(values + cell_, rows, out.data());
        return;
      }
    }
    if (codes != nullptr)
      return Scatter(valid, cells == rows, out, [=](size_t i) { return Convert<Carried>(values[codes[i]]); });
    Scatter(valid, cells == rows, out, [next = values + cell_](size_t i) { return Convert<Carried>(next[i]); });
  });
  row_ += rows;
  cell_ += cells;
}

void Chunks::Add(Chunk chunk) {
  rows += Duck().data_chunk_get_size(chunk.get());
  list.push_back(std::move(chunk));
}

Column ReadColumn(const std::shared_ptr<const Chunks>& chunks, size_t position, const Type& type) {
  struct Owner {
    Values values;
    std::shared_ptr<const Chunks> lender;
  };
  const auto owner = std::make_shared<Owner>(Values(type), type.storage() == Storage::kBytes ? chunks : nullptr);
  Column column{.valid = Bitmap(chunks->rows, true), .values = {owner, &owner->values}};
  WithForms(type, [&]<typename Stored, typename Carried>() {
    Stored* const first = owner->values.Refill<Stored>(chunks->rows).data();
    Stored* out = first;
    size_t rows_before = 0;
    for (const Chunk& chunk : chunks->list) {
      duckdb_vector vector = Duck().data_chunk_get_vector(chunk.get(), position);
      const std::span data(static_cast<const Carried*>(Duck().vector_get_data(vector)),
                           Duck().data_chunk_get_size(chunk.get()));
      if (const uint64_t* validity = Duck().vector_get_validity(vector)) {
        for (size_t row = 0; row < data.size(); ++row) {
          if (IsValid(validity, row)) {
            *out++ = Convert<Stored>(data[row]);
          } else {
            column.valid.Clear(rows_before + row);
          }
        }
      } else {
        for (const Carried& value : data) *out++ = Convert<Stored>(value);
      }
      rows_before += data.size();
    }
    owner->values.Truncate(out - first);
  });
  return column;
}

Bitmap ReadTrueRows(const Chunks& chunks) {
  Bitmap rows(chunks.rows);
  size_t first = 0;
  for (const Chunk& chunk : chunks.list) {
    duckdb_vector vector = Duck().data_chunk_get_vector(chunk.get(), 0);
    const auto* flags = static_cast<const char*>(Duck().vector_get_data(vector));
    const uint64_t* validity = Duck().vector_get_validity(vector);
    const size_t size = Duck().data_chunk_get_size(chunk.get());
    size_t row = 0;
    for (; validity == nullptr && first % 8 == 0 && row + 8 <= size; row += 8) {
      // The multiplication gathers the low bits of eight bytes in the highest one.
      const uint64_t eight = (LoadUnaligned<uint64_t>(flags + row) * 0x0102040810204080) >> 56;
      rows.words()[(first + row) / 64] |= eight << ((first + row) % 64);
    }
    for (; row < size; ++row) {
      if (IsValid(validity, row) && flags[row] != 0) rows.Set(first + row);
    }
    first += size;
  }
  return rows;
}

void ReadCells(duckdb_vector vector, const Type& type, size_t first, size_t count, Cell* cells, size_t stride) {
  const uint64_t* validity = Duck().vector_get_validity(vector);
  WithForms(type, [&]<typename Stored, typename Carried>() {
    const auto* data = static_cast<const Carried*>(Duck().vector_get_data(vector));
    for (size_t i = 0; i < count; ++i) {
      if (IsValid(validity, first + i)) {
        cells[i * stride].emplace<Stored>(Convert<Stored>(data[first + i]));
      } else {
        cells[i * stride].emplace<std::monostate>();
      }
    }
  });
}

CellWriter::CellWriter(duckdb_vector vector, const Type& type)
    : vector_(vector), data_(Duck().vector_get_data(vector)) {
  WithForms(type, [&]<typename Stored, typename Carried>() { width_ = sizeof(Carried); });
}

void CellWriter::WriteNull(size_t row) {
  if (validity_ == nullptr) validity_ = WritableValidity(vector_);
  validity_[row / 64] &= ~(uint64_t{1} << (row % 64));
}

void CellWriter::Write(size_t row, const Cell& cell) {
  const auto put = [&]<typename T>(const T& value) { static_cast<T*>(data_)[row] = value; };
  if (const auto* integer = std::get_if<int64_t>(&cell)) {
    width_ == sizeof(bool) ? put(*integer != 0) : put(*integer);
  } else if (const auto* real = std::get_if<double>(&cell)) {
    put(*real);
  } else if (const auto* unscaled = std::get_if<Int128>(&cell)) {
    width_ == sizeof(int64_t) ? put(Convert<int64_t>(*unscaled)) : put(Convert<duckdb_hugeint>(*unscaled));
  } else if (const auto* text = std::get_if<std::string_view>(&cell); text == nullptr) {
    WriteNull(row);
  } else if (text->size() <= kLongestInlined) {
    put(Borrow(*text));
  } else {
    Duck().unsafe_vector_assign_string_element_len(vector_, row, text->data(), text->size());
  }
}

}  // namespace assay::query
