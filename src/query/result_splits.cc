#include "query/result_splits.h"

#include <algorithm>
#include <stdexcept>

#include "column/column_builder.h"

namespace assay::query {

class ResultSplit::Reader final : public BatchReader {
 public:
  Reader(const ResultSplit& split, std::span<const size_t> columns)
      : split_(&split), parts_(split.parts_), columns_(columns.begin(), columns.end()) {}

  Batch* Next() override {
    if (parts_.empty()) return nullptr;
    batch_ = {.rows = parts_[0].rows, .first = passed_};
    for (const size_t column : columns_) batch_.columns.push_back(split_->ColumnAt(parts_[0], column));
    Pass();
    return &batch_;
  }
  void SkipTo(uint64_t row) override {
    while (!parts_.empty() && passed_ + parts_[0].rows <= row) Pass();
  }
  uint64_t rows_passed() const override { return passed_; }
  RowPlace PlaceOf(size_t row) const override {
    return {.distance = split_->rows_before_ + static_cast<int64_t>(passed_ - batch_.rows + row)};
  }

 private:
  void Pass() {
    passed_ += parts_[0].rows;
    parts_ = parts_.subspan(1);
  }

  const ResultSplit* split_;
  std::span<const Part> parts_;
  std::vector<size_t> columns_;
  uint64_t passed_ = 0;
  Batch batch_;
};

void ResultSplit::Add(std::shared_ptr<const Chunks> batch) { parts_.push_back({batch->rows, std::move(batch)}); }

int64_t ResultSplit::rows() const {
  size_t rows = 0;
  for (const Part& part : parts_) rows += part.rows;
  return static_cast<int64_t>(rows);
}

size_t ResultSplit::bytes_in_memory() const {
  size_t bytes = 0;
  for (const Part& part : parts_) {
    for (const StoredColumn& column : part.stored) bytes += column.packed.size();
  }
  return bytes;
}

std::shared_ptr<ResultSplit> ResultSplit::Stored(SpillFile* spill) const {
  auto copy = std::make_shared<ResultSplit>(*schema_, columns_, rows_before_);
  copy->spill_ = spill;
  std::vector<Cell> cells;
  for (const Part& part : parts_) {
    std::vector<StoredColumn>& stored = copy->parts_.emplace_back(part.rows).stored;
    for (size_t i = 0; i < columns_.size(); ++i) {
      std::string packed;
      for (const Chunk& chunk : part.chunks->list) {
        cells.resize(Duck().data_chunk_get_size(chunk.get()));
        ReadCells(Duck().data_chunk_get_vector(chunk.get(), i), (*schema_)[columns_[i]].type, 0, cells.size(),
                  cells.data());
        for (const Cell& cell : cells) Pack(cell, packed);
      }
      stored.push_back(spill == nullptr
                           ? StoredColumn{std::move(packed)}
                           : StoredColumn{{}, spill->Append(std::as_bytes(std::span(packed))), packed.size()});
    }
  }
  return copy;
}

Column ResultSplit::ColumnAt(const Part& part, size_t column) const {
  const auto position = static_cast<size_t>(std::ranges::find(columns_, column) - columns_.begin());
  if (position == columns_.size())
    throw std::logic_error("a query's result was asked for a column that was not requested");
  const Type& type = (*schema_)[column].type;
  if (part.chunks) return ReadColumn(part.chunks, position, type);
  const StoredColumn& stored = part.stored[position];
  if (spill_ == nullptr) return ColumnOf(type, Unpack(stored.packed));
  std::string packed(stored.size, '\0');
  spill_->Read(stored.offset, std::as_writable_bytes(std::span(packed)));
  return ColumnOf(type, Unpack(packed));
}

std::unique_ptr<BatchReader> ResultSplit::Open(std::span<const size_t> columns) const {
  return std::make_unique<Reader>(*this, columns);
}

}  // namespace assay::query
