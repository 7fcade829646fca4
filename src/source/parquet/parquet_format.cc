#include <parquet/metadata.h>

#include <algorithm>
#include <cmath>

#include "base/parallel.h"
#include "source/file_format.h"
#include "source/parquet/column_reader.h"
#include "source/schema_merge.h"

namespace assay {
namespace {

/// A smaller file is not worth cutting, so its footer is read by the task that reads the rest.
constexpr int64_t kSmallFile = 1 << 20;
constexpr double kLeastSplitRows = 1 << 17;
constexpr double kMostSplitRows = 1 << 20;

/// A file, and where it has the source's columns.
struct BoundFile {
  BoundFile(const InputFile& input, size_t file_number, const Schema& source_schema, bool case_sensitive)
      : file(input),
        number(file_number),
        wanted(&source_schema),
        positions(MatchColumns(source_schema, file.schema, case_sensitive)) {
    for (std::optional<size_t>& position : positions) {
      if (position && file.layouts[*position].untyped) position.reset();
    }
  }

  /// Null if the file lacks the column.
  std::unique_ptr<ParquetColumnReader> Read(int row_group, size_t column) const {
    const std::optional<size_t> position = positions[column];
    if (!position) return nullptr;
    const Field& field = (*wanted)[column];
    RequireReadableAs(file.schema[*position].type, field, file.path);
    return (file.layouts[*position].paged ? ReadPages : ReadThroughArrow)(file, row_group, *position, field.type);
  }

  ParquetFile file;
  size_t number;
  const Schema* wanted;
  std::vector<std::optional<size_t>> positions;
};

/// Reads a range of a file's rows.
class RangeReader final : public BatchReader {
 public:
  RangeReader(std::shared_ptr<const BoundFile> bound, int64_t first, int64_t end, std::span<const size_t> columns)
      : bound_(std::move(bound)), first_(first), row_(first), end_(end), columns_(columns.begin(), columns.end()) {
    batch_.columns.resize(columns.size());
  }

  Batch* Next() override {
    return row_ < end_ ? bound_->file.Guarded([&] { return ReadBatch(); }) : nullptr;
  }

  void SkipTo(uint64_t row) override {
    const int64_t target = std::clamp(first_ + static_cast<int64_t>(row), row_, end_);
    if (target < group_end_) bound_->file.Guarded([&] { SkipInGroup(target - row_); });
    row_ = target;
  }

  uint64_t rows_passed() const override { return row_ - first_; }
  RowPlace PlaceOf(size_t row) const override {
    return {.file = static_cast<int64_t>(bound_->number), .distance = row_ - static_cast<int64_t>(batch_.rows - row)};
  }

 private:
  void SkipInGroup(int64_t rows) {
    for (const auto& reader : readers_) {
      if (reader) reader->Skip(rows);
    }
  }

  void OpenRowGroup() {
    const std::vector<int64_t>& starts = bound_->file.first_rows;
    const auto group = static_cast<int>(std::ranges::upper_bound(starts, row_) - starts.begin()) - 1;
    group_end_ = starts[group + 1];
    readers_.clear();
    for (const size_t column : columns_) readers_.push_back(bound_->Read(group, column));
    SkipInGroup(row_ - starts[group]);
  }

  Batch* ReadBatch() {
    if (row_ >= group_end_) OpenRowGroup();
    size_t rows = std::min(end_, group_end_) - row_;
    for (const auto& reader : readers_) rows = std::min(rows, reader ? reader->Available() : rows);
    if (!columns_.empty()) rows = std::min(rows, kBatchRows);
    for (size_t c = 0; c < readers_.size(); ++c) {
      if (readers_[c]) {
        readers_[c]->Read(rows, batch_.columns[c]);
      } else {
        batch_.columns[c] = Column::Constant(std::make_shared<Values>((*bound_->wanted)[columns_[c]].type), rows);
      }
    }
    batch_.rows = rows;
    batch_.first = rows_passed();
    row_ += static_cast<int64_t>(rows);
    return &batch_;
  }

  std::shared_ptr<const BoundFile> bound_;
  int64_t first_;
  int64_t row_;
  int64_t end_;
  int64_t group_end_ = 0;
  std::vector<size_t> columns_;
  std::vector<std::unique_ptr<ParquetColumnReader>> readers_;
  Batch batch_;
};

class ParquetFormat final : public FormatReader {
 public:
  ParquetFormat(const FileList& list, const FileInput& input, const OpenOptions& options)
      : list_(&list), options_(&options) {
    const ParquetFile first(list.files[0]);
    const bool untyped = std::ranges::any_of(first.layouts, &ParquetFile::Layout::untyped);
    schema_ = input.schema ? *input.schema : (input.merge_schemas || untyped ? SchemaOfAllFiles() : first.schema);
    costs_.resize(schema_.size());
    if (first.footer->num_row_groups() == 0) return;
    const std::vector<std::optional<size_t>> positions = MatchColumns(schema_, first.schema, options.case_sensitive);
    first.Guarded([&] {
      const auto group = first.footer->RowGroup(0);
      for (size_t c = 0; c < schema_.size(); ++c) {
        if (!positions[c]) continue;
        for (const int leaf : first.layouts[*positions[c]].leaves)
          costs_[c] += static_cast<double>(group->ColumnChunk(leaf)->total_uncompressed_size());
      }
    });
  }

  const Schema& schema() const override { return schema_; }
  bool IsColumnar() const override { return list_->bytes / std::ssize(list_->files) >= kSmallFile; }
  double CostOf(size_t column) const override { return costs_[column]; }
  RowLocation Locate(const RowPlace& place) const override {
    return {.file = list_->files[place.file].path, .row = place.distance + 1};
  }

  std::unique_ptr<SplitCursor> Cut(size_t file, const SplitRequest& request) const override {
    const auto bytes = static_cast<double>(list_->files[file].size);
    if (bytes < kSmallFile) {
      const auto open = [this, file](std::span<const size_t> columns) {
        const std::shared_ptr<const BoundFile> bound = Bind(file);
        return std::make_unique<RangeReader>(bound, 0, bound->file.first_rows.back(), columns);
      };
      return CursorOver({MakeSplit(open, 1, bytes / kSmallFile / 4)});
    }

    const std::shared_ptr<const BoundFile> bound = Bind(file);
    const std::vector<int64_t>& starts = bound->file.first_rows;
    const auto file_rows = static_cast<double>(starts.back());
    const double source_rows = file_rows * static_cast<double>(list_->bytes) / bytes;
    const double ideal = std::clamp(source_rows / static_cast<double>(request.wanted), kLeastSplitRows, kMostSplitRows);
    // Arrow's reader cannot jump into the middle of a row group.
    const bool can_jump = std::ranges::all_of(request.columns, [&](size_t column) {
      const std::optional<size_t> position = bound->positions[column];
      return !position || bound->file.layouts[*position].paged;
    });
    std::vector<std::shared_ptr<const Split>> pieces;
    for (size_t group = 0; group + 1 < starts.size(); ++group) {
      const int64_t rows = starts[group + 1] - starts[group];
      const int64_t parts =
          can_jump ? std::clamp<int64_t>(std::llround(static_cast<double>(rows) / ideal), 1, 1 << 16) : 1;
      for (int64_t part = 0; part < parts && rows > 0; ++part) {
        const int64_t first = starts[group] + (rows * part / parts);
        const int64_t end = starts[group] + (rows * (part + 1) / parts);
        const auto open = [=](std::span<const size_t> columns) {
          return std::make_unique<RangeReader>(bound, first, end, columns);
        };
        pieces.push_back(
            MakeSplit(open, static_cast<double>(end - first) / file_rows, static_cast<double>(end - first) / ideal));
      }
    }
    return CursorOver(std::move(pieces));
  }

 private:
  std::shared_ptr<const BoundFile> Bind(size_t file) const {
    return std::make_shared<BoundFile>(list_->files[file], file, schema_, options_->case_sensitive);
  }

  Schema SchemaOfAllFiles() const {
    std::vector<Schema> typed(list_->files.size());
    std::vector<Schema> untyped(list_->files.size());
    ParallelFor(options_->threads, list_->files.size(), [&](size_t f) {
      const ParquetFile file(list_->files[f]);
      for (size_t c = 0; c < file.schema.size(); ++c)
        (file.layouts[c].untyped ? untyped : typed)[f].push_back(file.schema[c]);
    });
    Schema merged;
    for (const std::vector<Schema>* schemas : {&typed, &untyped}) {
      for (const Schema& schema : *schemas) MergeSchema(schema, merged, options_->case_sensitive);
    }
    return merged;
  }

  const FileList* list_;
  const OpenOptions* options_;
  Schema schema_;
  std::vector<double> costs_;
};

}  // namespace

std::unique_ptr<FormatReader> OpenParquet(const FileList& list, const FileInput& input, const OpenOptions& options) {
  return std::make_unique<ParquetFormat>(list, input, options);
}

}  // namespace assay
