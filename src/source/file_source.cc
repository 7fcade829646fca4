#include <algorithm>
#include <array>

#include "base/error.h"
#include "column/column_builder.h"
#include "source/delimited/field_types.h"
#include "source/file_format.h"

namespace assay {
namespace {

/// Even a tiny file has to be opened, and may stay so until its split is done.
constexpr double kLeastLoadOfFile = 1.0 / 64;

struct Piece {
  size_t file;
  std::shared_ptr<const Split> split;
};

class FileSource final : public Source {
 public:
  FileSource(FileInput input, const OpenOptions& options)
      : input_(std::move(input)), options_(options), list_(ListFiles(input_)) {
    // A given schema may name partition columns too. They keep its types, but are not in the files.
    for (Field& partition : list_.partition_columns) {
      if (!input_.schema) break;
      for (const size_t i : FindFields(*input_.schema, partition.name, options.case_sensitive)) {
        partition.type = (*input_.schema)[i].type;
        input_.schema->erase(input_.schema->begin() + static_cast<ptrdiff_t>(i));
        break;
      }
    }
    format_ = std::array{OpenParquet, OpenDelimited, OpenJson, OpenText}[static_cast<size_t>(input_.format)](
        list_, input_, options_);
    schema_ = format_->schema();
    partition_of_.resize(schema_.size());
    for (size_t p = 0; p < list_.partition_columns.size(); ++p) {
      // As in Spark, the folder's value wins over a column of that name in the file.
      const std::vector<size_t> same = FindFields(schema_, list_.partition_columns[p].name, options.case_sensitive);
      const size_t column = same.empty() ? schema_.size() : same[0];
      schema_.resize(std::max(schema_.size(), column + 1));
      partition_of_.resize(schema_.size());
      schema_[column] = list_.partition_columns[p];
      partition_of_[column] = p;
    }
  }

  const Schema& schema() const override { return schema_; }
  bool IsColumnar() const override { return format_->IsColumnar(); }
  double CostOf(size_t column) const override { return partition_of_[column] ? 0 : format_->CostOf(column); }
  double SizeHint() const override { return static_cast<double>(list_.bytes); }
  RowLocation Locate(const RowPlace& place) const override { return format_->Locate(place); }
  std::unique_ptr<SplitCursor> Splits(const SplitRequest& request) const override {
    return std::make_unique<Cursor>(*this, SplitRequest{request.wanted, StoredAmong(request.columns)});
  }

 private:
  std::vector<size_t> StoredAmong(std::span<const size_t> columns) const {
    std::vector<size_t> stored;
    std::ranges::copy_if(columns, std::back_inserter(stored), [&](size_t column) { return !partition_of_[column]; });
    return stored;
  }

  /// Null for a column that is in the file.
  std::shared_ptr<const Values> PartitionValue(size_t file, size_t column) const {
    const std::optional<size_t> partition = partition_of_[column];
    if (!partition) return nullptr;
    const std::optional<std::string>& text = list_.partition_values[file][*partition];
    const Cell cell = text ? ParseField(*text, schema_[column].type, {}) : Cell();
    if (text && IsNull(cell)) {
      throw RunFailure("{}: the folder's value \"{}\" is not of the type {}", list_.files[file].path, *text,
                       schema_[column].type.ToString());
    }
    return ColumnOf(schema_[column].type, {&cell, 1}).values;
  }

  /// Reads pieces one after another, and puts the partition columns among theirs.
  class Reader final : public BatchReader {
   public:
    Reader(const FileSource& source, std::span<const Piece> pieces, std::span<const size_t> columns)
        : source_(&source), pieces_(pieces), columns_(columns.begin(), columns.end()) {}

    Batch* Next() override {
      while (current_ || OpenNextPiece()) {
        if (skip_to_ > rows_before_) current_->SkipTo(skip_to_ - rows_before_);
        if (Batch* batch = current_->Next()) return Complete(*batch);
        rows_before_ += current_->rows_passed();
        current_.reset();
      }
      return nullptr;
    }
    void SkipTo(uint64_t row) override { skip_to_ = row; }
    uint64_t rows_passed() const override { return rows_before_ + (current_ ? current_->rows_passed() : 0); }
    RowPlace PlaceOf(size_t row) const override { return current_->PlaceOf(row); }

   private:
    bool OpenNextPiece() {
      if (pieces_.empty()) return false;
      const Piece& piece = pieces_.front();
      pieces_ = pieces_.subspan(1);
      current_ = piece.split->Open(source_->StoredAmong(columns_));
      constants_.clear();
      for (const size_t column : columns_) constants_.push_back(source_->PartitionValue(piece.file, column));
      return true;
    }

    Batch* Complete(Batch& batch) {
      batch.first += rows_before_;
      if (batch.columns.size() == columns_.size()) return &batch;
      completed_ = {.rows = batch.rows, .first = batch.first, .origins = batch.origins};
      auto stored = batch.columns.begin();
      for (const auto& constant : constants_) {
        completed_.columns.push_back(constant ? Column::Constant(constant, batch.rows) : std::move(*stored++));
      }
      return &completed_;
    }

    const FileSource* source_;
    std::span<const Piece> pieces_;
    std::vector<size_t> columns_;
    std::unique_ptr<BatchReader> current_;
    std::vector<std::shared_ptr<const Values>> constants_;
    uint64_t rows_before_ = 0;
    uint64_t skip_to_ = 0;
    Batch completed_;
  };

  class Cursor final : public SplitCursor {
   public:
    Cursor(const FileSource& source, SplitRequest request) : source_(&source), request_(std::move(request)) {}

    std::shared_ptr<const Split> Next() override {
      const FileList& list = source_->list_;
      std::vector<Piece> pieces;
      double share = 0;
      double load = 0;
      while (load < 0.5 && file_ < list.files.size()) {
        if (!pieces_) pieces_ = source_->format_->Cut(file_, request_);
        if (std::shared_ptr<const Split> piece = pieces_->Next()) {
          load += std::max(piece->load, !pieces.empty() && pieces.back().file == file_ ? 0 : kLeastLoadOfFile);
          share += piece->share * static_cast<double>(list.files[file_].size) / static_cast<double>(list.bytes + 1);
          pieces.push_back({file_, std::move(piece)});
        } else {
          pieces_.reset();
          ++file_;
        }
      }
      if (pieces.empty()) return nullptr;
      return MakeSplit(
          [source = source_, pieces](std::span<const size_t> columns) {
            return std::make_unique<Reader>(*source, pieces, columns);
          },
          share, load);
    }

   private:
    const FileSource* source_;
    SplitRequest request_;
    size_t file_ = 0;
    std::unique_ptr<SplitCursor> pieces_;
  };

  FileInput input_;
  OpenOptions options_;
  FileList list_;
  std::unique_ptr<FormatReader> format_;
  Schema schema_;
  std::vector<std::optional<size_t>> partition_of_;  // by column
};

}  // namespace

std::unique_ptr<Source> OpenFiles(const FileInput& input, const OpenOptions& options) {
  return std::make_unique<FileSource>(input, options);
}

}  // namespace assay
