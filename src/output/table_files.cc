#include "output/table_files.h"

#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <arrow/util/byte_size.h>
#include <parquet/arrow/writer.h>

#include <deque>

#include "engine/export.h"
#include "io/arrow_status.h"
#include "io/output_file.h"
#include "output/row_formats.h"
#include "source/to_arrow.h"

namespace assay {
namespace {

using Files = std::deque<OutputFile>;

void WriteDelimited(const Source& source, const FileOutput& output, int threads, Files& files) {
  for (OutputFile& file : files) file.Write(output.header ? DelimitedHeader(source.schema(), output.dialect) : "");
  size_t next = 0;
  ExportRows(source, threads, [&]() -> Packer {
    return [&, packer = std::make_shared<LinePacker>(DelimitedLines(source.schema(), output.dialect))](
               const Batch& batch) -> Parcel {
      const std::shared_ptr<const Buffer<char>> lines = packer->Pack(batch);
      return {lines->size(), [&, lines] { files[next++ % files.size()].Write({lines->data(), lines->size()}); }};
    };
  });
}

void WriteParquet(const Source& source, const FileOutput& output, int threads, Files& files) {
  // The writer holds a whole row group in memory.
  constexpr int64_t kRowGroupCells = 16 << 20;
  const std::shared_ptr<arrow::Schema> schema = SchemaToArrow(source.schema());
  parquet::WriterProperties::Builder properties;
  properties.compression(arrow::Compression::SNAPPY)
      ->max_row_group_length(std::min<int64_t>(1 << 20, 1 + (kRowGroupCells / schema->num_fields())));
  std::vector<std::unique_ptr<parquet::arrow::FileWriter>> writers;
  for (const OutputFile& file : files) {
    writers.push_back(OrThrow(
        parquet::arrow::FileWriter::Open(*schema, arrow::system_memory_pool(), file.stream(), properties.build()),
        output.folder));
  }
  size_t next = 0;
  ExportRows(source, threads, [&]() -> Packer {
    return [&](const Batch& batch) -> Parcel {
      const std::shared_ptr<arrow::RecordBatch> rows = BatchToArrow(batch, schema);
      return {static_cast<size_t>(arrow::util::TotalBufferSize(*rows)),
              [&, rows] { OrThrow(writers[next++ % writers.size()]->WriteRecordBatch(*rows), output.folder); }};
    };
  });
  for (const auto& writer : writers) OrThrow(writer->Close(), output.folder);
}

}  // namespace

void SaveTable(const Source& source, const FileOutput& output, int threads) {
  const bool is_parquet = output.format == FileFormat::kParquet;
  Draft folder(output.folder);
  MakeFolders(folder.final_path().parent_path());
  MakeFolders(folder.path());
  Files files;
  for (int64_t i = 0; i < output.files; ++i)
    files.emplace_back(folder.path() / fmt::format("part-{:05}.{}", i, is_parquet ? "parquet" : "csv"));
  (is_parquet ? WriteParquet : WriteDelimited)(source, output, threads, files);
  for (OutputFile& file : files) file.Publish();
  WriteFile(folder.path() / "_SUCCESS", "");
  folder.Publish();
}

}  // namespace assay
