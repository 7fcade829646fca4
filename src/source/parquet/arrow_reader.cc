#include <arrow/array.h>
#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/file_reader.h>

#include "source/from_arrow.h"
#include "source/parquet/column_reader.h"
#include "source/source.h"

namespace assay {
namespace {

class ArrowColumnReader final : public ParquetColumnReader {
 public:
  ArrowColumnReader(const ParquetFile& file, int row_group, size_t column, Type type) : type_(std::move(type)) {
    parquet::ArrowReaderProperties properties(/*use_threads=*/false);
    properties.set_batch_size(kBatchRows);
    properties.set_pre_buffer(false);
    properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
    auto pages = parquet::ParquetFileReader::Open(file.bytes, ParquetFile::Properties(), file.footer);
    PARQUET_ASSIGN_OR_THROW(
        file_, parquet::arrow::FileReader::Make(arrow::system_memory_pool(), std::move(pages), properties));
    PARQUET_ASSIGN_OR_THROW(batches_, file_->GetRecordBatchReader({row_group}, file.layouts[column].leaves));
    // The Arrow schema that a writer may have stored along with the file decides what this reader gives.
    if (!SameStorage(TypeFromArrow(*batches_->schema()->field(0)->type()), type_)) {
      throw parquet::ParquetException("the column \"", file.schema[column].name,
                                      "\" has a type that Assay cannot read");
    }
  }

  size_t Available() override {
    while (!rest_ || rest_->length() == 0) {
      PARQUET_ASSIGN_OR_THROW(const auto batch, batches_->Next());
      if (!batch) throw parquet::ParquetException("a column has fewer rows than its row group");
      rest_ = batch->column(0);
      PARQUET_THROW_NOT_OK(rest_->Validate());
    }
    return rest_->length();
  }

  void Read(size_t rows, Column& column) override {
    column = ColumnFromArrow(*rest_->Slice(0, static_cast<int64_t>(rows)), type_);
    Skip(rows);
  }

  void Skip(uint64_t rows) override {
    while (rows > 0) {
      const uint64_t step = std::min<uint64_t>(rows, Available());
      rest_ = rest_->Slice(static_cast<int64_t>(step));
      rows -= step;
    }
  }

 private:
  static bool SameStorage(const Type& a, const Type& b) {
    return a.storage() == b.storage() && a.IsNested() == b.IsNested() &&
           std::ranges::equal(a.children, b.children, SameStorage, &Field::type, &Field::type);
  }

  Type type_;
  std::unique_ptr<parquet::arrow::FileReader> file_;
  std::unique_ptr<arrow::RecordBatchReader> batches_;
  std::shared_ptr<arrow::Array> rest_;
};

}  // namespace

std::unique_ptr<ParquetColumnReader> ReadThroughArrow(const ParquetFile& file, int row_group, size_t column,
                                                      const Type& type) {
  return std::make_unique<ArrowColumnReader>(file, row_group, column, type);
}

}  // namespace assay
