#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "source/delimited/text_blocks.h"

namespace assay {

/// Makes columns of lines. Each reader has its own.
class LineParser {
 public:
  virtual ~LineParser() = default;
  /// Fills in the batch's rows and columns, and in `lines_of_rows` the line that each row came from. A line may give
  /// any number of rows. At least 64 bytes can be read after each line.
  virtual void Parse(std::span<const std::string_view> lines, Batch& batch, std::vector<uint32_t>& lines_of_rows) = 0;
};

/// Thrown by a LineParser that cannot go on.
struct BadLine {
  size_t line;
  std::string problem;
};

/// A format whose records are lines.
class LineFormat : public FormatReader {
 public:
  LineFormat(const FileList& list, const TextOptions& options);

  std::unique_ptr<SplitCursor> Cut(size_t file, const SplitRequest& request) const override;
  RowLocation Locate(const RowPlace& place) const override { return blocks_.Locate(place, dialect_.line_end); }

  virtual std::unique_ptr<LineParser> NewParser(std::span<const size_t> columns) const = 0;

 private:
  CsvDialect dialect_;
  TextBlocks blocks_;
};

}  // namespace assay
