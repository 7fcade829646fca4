#include "source/lines/line_format.h"

#include "base/error.h"

namespace assay {
namespace {

class LineReader final : public BatchReader {
 public:
  LineReader(const TextBlocks& blocks, const TextBlock& block, const CsvDialect& dialect,
             std::unique_ptr<LineParser> parser)
      : blocks_(&blocks),
        block_(&block),
        line_end_(dialect.line_end),
        stream_(blocks.Read(block, dialect)),
        parser_(std::move(parser)) {}

  Batch* Next() override {
    constexpr size_t kWindow = 256 << 10;
    if (!stream_.Next(kWindow, /*tokenize=*/false)) {
      blocks_->NoteLines(*block_, stream_.LinesBefore(0));
      return nullptr;
    }
    lines_.clear();
    for (std::string_view rest = stream_.window(); !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find(line_end_));
      lines_.push_back(line.ends_with('\r') ? line.substr(0, line.size() - 1) : line);
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    batch_ = {.first = rows_passed_};
    lines_of_rows_.clear();
    try {
      parser_->Parse(lines_, batch_, lines_of_rows_);
    } catch (const BadLine& bad) {
      const RowLocation location = blocks_->Locate(PlaceOfLine(bad.line), line_end_);
      throw RunFailure("{}:{}: {}", location.file, location.line.value_or(0), bad.problem);
    }
    rows_passed_ += batch_.rows;
    return &batch_;
  }

  uint64_t rows_passed() const override { return rows_passed_; }
  RowPlace PlaceOf(size_t row) const override { return PlaceOfLine(lines_of_rows_[row]); }

 private:
  RowPlace PlaceOfLine(size_t line) const {
    return block_->PlaceOf(stream_.LinesBefore(0) + static_cast<int64_t>(line));
  }

  const TextBlocks* blocks_;
  const TextBlock* block_;
  char line_end_;
  RecordStream stream_;
  std::unique_ptr<LineParser> parser_;
  std::vector<std::string_view> lines_;
  std::vector<uint32_t> lines_of_rows_;
  uint64_t rows_passed_ = 0;
  Batch batch_;
};

}  // namespace

LineFormat::LineFormat(const FileList& list, const TextOptions& options)
    : dialect_{.line_end = options.dialect.line_end}, blocks_(list, options.encoding) {}

std::unique_ptr<SplitCursor> LineFormat::Cut(size_t file, const SplitRequest& /*request*/) const {
  return blocks_.Cut(file, dialect_, [this](const TextBlock& block, std::span<const size_t> columns) {
    return std::make_unique<LineReader>(blocks_, block, dialect_, NewParser(columns));
  });
}

}  // namespace assay
