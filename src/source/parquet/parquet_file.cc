#include "source/parquet/parquet_file.h"

#include <arrow/io/interfaces.h>
#include <arrow/memory_pool.h>
#include <arrow/type.h>
#include <arrow/type_traits.h>
#include <parquet/arrow/schema.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>

#include "column/column.h"
#include "source/from_arrow.h"

namespace assay {
namespace {

void CollectLeaves(const parquet::arrow::SchemaField& field, std::vector<int>& leaves) {
  if (field.is_leaf()) leaves.push_back(field.column_index);
  for (const parquet::arrow::SchemaField& child : field.children) CollectLeaves(child, leaves);
}

bool IsPaged(const arrow::DataType& type) {
  using Id = arrow::Type;
  const Id::type id = type.id();
  return arrow::is_integer(id) || id == Id::BOOL || id == Id::FLOAT || id == Id::DOUBLE || id == Id::DECIMAL128 ||
         id == Id::DATE32 || id == Id::TIMESTAMP || id == Id::STRING || id == Id::BINARY || id == Id::FIXED_SIZE_BINARY;
}

}  // namespace

const parquet::ReaderProperties& ParquetFile::Properties() {
  static const parquet::ReaderProperties kProperties = [] {
    parquet::ReaderProperties properties(arrow::system_memory_pool());
    properties.set_page_checksum_verification(true);
    properties.enable_buffered_stream();
    return properties;
  }();
  return kProperties;
}

ParquetFile::ParquetFile(const InputFile& file) : path(file.path), size(file.size), bytes(file.Open()) {
  Guarded([&] {
    footer = parquet::ParquetFileReader::Open(bytes, Properties())->metadata();
    parquet::ArrowReaderProperties conversion;
    conversion.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
    conversion.set_arrow_extensions_enabled(false);
    parquet::arrow::SchemaManifest manifest;
    PARQUET_THROW_NOT_OK(parquet::arrow::SchemaManifest::Make(footer->schema(), nullptr, conversion, &manifest));
    for (const parquet::arrow::SchemaField& field : manifest.schema_fields) {
      const arrow::DataType& type = *field.field->type();
      Layout& layout = layouts.emplace_back(Layout{.paged = IsPaged(type), .untyped = type.id() == arrow::Type::NA});
      CollectLeaves(field, layout.leaves);
      const bool uuid = layout.paged && footer->schema()->Column(field.column_index)->logical_type()->is_UUID();
      schema.push_back({field.field->name(), uuid ? TypeId::kString : TypeFromArrow(type)});
    }
    first_rows = {0};
    for (int group = 0; group < footer->num_row_groups(); ++group) {
      const int64_t rows = footer->RowGroup(group)->num_rows();
      if (rows < 0 || rows >= int64_t{1} << kRowBits)
        throw parquet::ParquetException("a row group has an impossible size");
      first_rows.push_back(first_rows.back() + rows);
    }
    if (first_rows.back() != footer->num_rows())
      throw parquet::ParquetException("its row groups do not add up to its rows");
  });
}

}  // namespace assay
