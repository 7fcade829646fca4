#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "column/kernels.h"
#include "source/lines/line_format.h"

namespace assay {
namespace {

class WholeLines final : public LineParser {
 public:
  explicit WholeLines(size_t columns) : columns_(columns) {}

  void Parse(std::span<const std::string_view> lines, Batch& batch, std::vector<uint32_t>& lines_of_rows) override {
    std::ranges::copy(lines, values_->Refill<std::string_view>(lines.size()).begin());
    if (kernels::IsAscii({lines.front().begin(), lines.back().end()})) values_->PromiseAscii();
    batch.rows = lines.size();
    while (batch.columns.size() < columns_)
      batch.columns.push_back({.valid = Bitmap(lines.size(), true), .values = values_});
    lines_of_rows.resize(lines.size());
    std::iota(lines_of_rows.begin(), lines_of_rows.end(), 0);
  }

 private:
  size_t columns_;
  std::shared_ptr<Values> values_ = std::make_shared<Values>(TypeId::kString);
};

/// One string column with a row for each line.
class TextFormat final : public LineFormat {
 public:
  TextFormat(const FileList& list, const FileInput& input)
      : LineFormat(list, input.text), schema_(input.schema.value_or(Schema{{"value"}})) {
    if (schema_.size() != 1 || schema_[0].type.id != TypeId::kString) {
      throw RunFailure("{}: the schema of a text file must be one string column", list.files[0].path);
    }
  }

  const Schema& schema() const override { return schema_; }
  std::unique_ptr<LineParser> NewParser(std::span<const size_t> columns) const override {
    return std::make_unique<WholeLines>(columns.size());
  }

 private:
  Schema schema_;
};

}  // namespace

std::unique_ptr<FormatReader> OpenText(const FileList& list, const FileInput& input, const OpenOptions& /*options*/) {
  return std::make_unique<TextFormat>(list, input);
}

}  // namespace assay
