#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "source/delimited/text_blocks.h"

namespace assay {

/// What the first line of one file shows.
struct DelimitedLayout {
  CsvDialect dialect;
  /// How many fields a row must have.
  size_t fields = 0;
  /// For each of the source's columns, its field, if the file has it.
  std::vector<std::optional<size_t>> positions;
};

/// Makes batches of the records of one block. It borrows all that it is given.
class DelimitedReader final : public BatchReader {
 public:
  DelimitedReader(const TextBlocks& blocks, const TextBlock& block, const DelimitedLayout& layout, const Schema& schema,
                  const TextOptions& options, std::span<const size_t> columns);

  Batch* Next() override;
  void SkipTo(uint64_t row) override { skip_to_ = row; }
  uint64_t rows_passed() const override { return rows_passed_; }
  RowPlace PlaceOf(size_t row) const override { return block_->PlaceOf(stream_.LinesBefore(records_[row].offset)); }

 private:
  struct ColumnRoom {
    size_t column;
    std::shared_ptr<Values> texts;
    std::shared_ptr<Values> typed;
  };

  bool NextRecords();
  Bitmap WellShapedRows() const;
  Column Texts(const ColumnRoom& room, bool ascii) const;
  Column Read(const ColumnRoom& room, bool ascii, Bitmap& sound) const;
  [[noreturn]] void Fail(size_t row, std::string_view problem) const;

  const TextBlocks* blocks_;
  const TextBlock* block_;
  const DelimitedLayout* layout_;
  const Schema* schema_;
  const TextOptions* options_;
  RecordStream stream_;
  bool header_ahead_;
  size_t wanted_;
  /// The wanted columns, then others that only decide whether a row is dropped.
  std::vector<ColumnRoom> rooms_;
  std::span<const CsvTokenizer::Record> records_;
  uint64_t rows_passed_ = 0;
  uint64_t skip_to_ = 0;
  Batch batch_;
};

}  // namespace assay
