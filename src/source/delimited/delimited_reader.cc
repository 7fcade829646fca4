#include "source/delimited/delimited_reader.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "base/unicode.h"
#include "column/kernels.h"
#include "source/delimited/field_types.h"

namespace assay {

DelimitedReader::DelimitedReader(const TextBlocks& blocks, const TextBlock& block, const DelimitedLayout& layout,
                                 const Schema& schema, const TextOptions& options, std::span<const size_t> columns)
    : blocks_(&blocks),
      block_(&block),
      layout_(&layout),
      schema_(&schema),
      options_(&options),
      stream_(blocks.Read(block, layout.dialect)),
      header_ahead_(options.header && block.starts_file),
      wanted_(columns.size()) {
  const auto add = [&](size_t column) {
    const Type& type = schema[column].type;
    rooms_.push_back({column, std::make_shared<Values>(type.IsText() ? type : Type()),
                      type.IsText() ? nullptr : std::make_shared<Values>(type)});
  };
  std::ranges::for_each(columns, add);
  // Which rows are dropped must not depend on which columns are read.
  for (size_t column = 0; options.malformed == Malformed::kDrop && column < schema.size(); ++column) {
    if (!schema[column].type.IsText() && std::ranges::find(columns, column) == columns.end()) add(column);
  }
}

void DelimitedReader::Fail(size_t row, std::string_view problem) const {
  const RowLocation location = blocks_->Locate(PlaceOf(row), layout_->dialect.line_end);
  throw RunFailure("{}:{}: {}", location.file, location.line.value_or(0), problem);
}

bool DelimitedReader::NextRecords() {
  // A window stays in a core's cache, yet holds a fair number of rows even of a wide file.
  const size_t window = std::clamp<size_t>(layout_->fields << 12, 192 << 10, 8 << 20);
  while (stream_.Next(window)) {
    records_ = stream_.tokenizer().records();
    if (!records_.empty() && std::exchange(header_ahead_, false)) records_ = records_.subspan(1);
    rows_passed_ += records_.size();
    if (!records_.empty() && rows_passed_ > skip_to_) return true;
  }
  blocks_->NoteLines(*block_, stream_.LinesBefore(0));
  return false;
}

Bitmap DelimitedReader::WellShapedRows() const {
  Bitmap sound = Bitmap::Where(records_.size(), [&](size_t row) {
    return records_[row].fields == layout_->fields && !records_[row].quote_left_open;
  });
  if (options_->malformed != Malformed::kFail) return sound;
  (~sound).ForEach([&](size_t row) {
    const CsvTokenizer::Record& record = records_[row];
    if (!record.quote_left_open) {
      Fail(row, fmt::format("the row has {}, but the {} has {}", CountOf(record.fields, "field"),
                            options_->header ? "header" : "schema", layout_->fields));
    }
    Fail(row,
         layout_->dialect.multi_line
             ? "a quote is never closed; is the file cut short?"
             : "a quote is not closed on this line; if fields may hold line breaks, add the option multiLine=true");
  });
  return sound;
}

[[gnu::flatten]] Column DelimitedReader::Texts(const ColumnRoom& room, bool ascii) const {
  const CsvTokenizer& tokenizer = stream_.tokenizer();
  const size_t field = layout_->positions[room.column].value_or(SIZE_MAX);
  const std::string_view null_text = options_->null_text;
  std::string_view* out = room.texts->Refill<std::string_view>(records_.size()).data();
  size_t kept = 0;
  Bitmap valid = Bitmap::Where(records_.size(), [&, records = records_.data()](size_t row) {
    const std::string_view text = field < records[row].fields ? tokenizer.Field(records[row], field) : "";
    const bool present = !text.empty() && (null_text.empty() || text != null_text);
    out[kept] = text;
    kept += present ? 1 : 0;
    return present;
  });
  room.texts->Truncate(kept);
  if (ascii) room.texts->PromiseAscii();
  return {.valid = std::move(valid), .values = room.texts};
}

Column DelimitedReader::Read(const ColumnRoom& room, bool ascii, Bitmap& sound) const {
  const Field& field = (*schema_)[room.column];
  Column texts = Texts(room, ascii);
  if (field.type.id == TypeId::kString && options_->malformed == Malformed::kFail && !room.texts->IsAscii()) {
    texts.ForEachCell([&](size_t row, size_t i) {
      if (FindInvalidUtf8(room.texts->Texts()[i]) == std::string_view::npos) return;
      Fail(row,
           fmt::format(
               "the column \"{}\" is not UTF-8; name the file's encoding with an option such as encoding=windows-1252",
               field.name));
    });
  }
  if (!room.typed) return texts;
  Column typed = ParseFields(texts, room.typed, *options_);
  const Bitmap unfit = texts.valid & ~typed.valid;
  if (options_->malformed == Malformed::kFail) {
    unfit.ForEach([&](size_t row) {
      Fail(row,
           fmt::format(R"("{}" in the column "{}" is not of the type {})",
                       Abbreviate(std::get<std::string_view>(texts.At(row)), 60), field.name, field.type.ToString()));
    });
  }
  sound &= ~unfit;
  return typed;
}

Batch* DelimitedReader::Next() {
  if (!NextRecords()) return nullptr;
  Bitmap sound = WellShapedRows();
  const bool ascii = kernels::IsAscii(stream_.window());
  batch_ = {.rows = records_.size(), .first = rows_passed_ - records_.size()};
  for (const ColumnRoom& room : rooms_) batch_.columns.push_back(Read(room, ascii, sound));
  batch_.columns.resize(wanted_);
  if (options_->malformed == Malformed::kDrop && !sound.All()) batch_ = batch_.Select(sound);
  return &batch_;
}

}  // namespace assay
