#include <algorithm>
#include <map>
#include <mutex>

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "source/delimited/delimited_reader.h"
#include "source/delimited/field_types.h"
#include "source/schema_merge.h"

namespace assay {
namespace {

struct FirstLine {
  char line_end = '\n';
  /// Empty if the file has no records.
  std::vector<std::string> fields;

  auto operator<=>(const FirstLine&) const = default;
};

FirstLine ReadFirstLine(const InputFile& file, const TextOptions& options) {
  constexpr size_t kGlance = 4096;
  CsvDialect dialect = options.dialect;
  std::string start(kGlance, '\0');
  start.resize(ByteStream::OfText(file, options.encoding).Read(start));
  // Read as UTF-8, such a file would give garbled columns and rows without any other sign of trouble.
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    throw RunFailure("{}: the file is UTF-16; add the option encoding=UTF-16", file.path);
  }
  // Like Spark, take a lone CR for a line end where there is no other.
  const size_t carriage_return = start.find('\r');
  if (dialect.line_end == '\n' && start.find('\n') == std::string::npos && carriage_return < kGlance - 1)
    dialect.line_end = '\r';

  FirstLine first{dialect.line_end};
  RecordStream stream(ByteStream::OfText(file, options.encoding), dialect, file.path, true);
  while (first.fields.empty() && stream.Next(kGlance)) {
    if (stream.tokenizer().records().empty()) continue;
    const CsvTokenizer::Record& record = stream.tokenizer().records()[0];
    for (size_t i = 0; i < record.fields; ++i) first.fields.emplace_back(stream.tokenizer().Field(record, i));
  }
  const auto has_return = [](const std::string& field) { return field.find('\r') != std::string::npos; };
  if (options.header && !dialect.multi_line && std::ranges::any_of(first.fields, has_return)) {
    throw RunFailure("{}: the header holds a CR; if that ends the lines, name it in the option lineSep", file.path);
  }
  // Without a header only their number matters, which lets files share a layout.
  if (!options.header) std::ranges::fill(first.fields, "");
  return first;
}

/// As in Spark: an empty name becomes `_c` and its position, and repeated names get theirs appended.
Schema NameColumns(const std::vector<std::string>& header, bool case_sensitive) {
  const auto key = [&](const std::string& name) { return case_sensitive ? name : LowerAscii(name); };
  std::map<std::string, int> uses;
  for (const std::string& name : header) ++uses[key(name)];
  Schema schema;
  for (size_t i = 0; i < header.size(); ++i) {
    const std::string& name = header[i];
    schema.push_back(
        {name.empty() ? fmt::format("_c{}", i) : (uses[key(name)] > 1 ? fmt::format("{}{}", name, i) : name)});
  }
  return schema;
}

class DelimitedFormat final : public FormatReader {
 public:
  DelimitedFormat(const FileList& list, const FileInput& input, const OpenOptions& options)
      : options_(&input.text), blocks_(list, input.text.encoding) {
    std::vector<FirstLine> lines(list.files.size());
    ParallelFor(options.threads, lines.size(),
                [&](size_t file) { lines[file] = ReadFirstLine(list.files[file], input.text); });
    const bool by_name = !input.schema && input.text.header;
    schema_ = input.schema.value_or(Schema());
    for (size_t file = 0; !input.schema && file < lines.size(); ++file) {
      if (schema_.empty() || (by_name && lines[file] != lines[file - 1])) {
        MergeSchema(NameColumns(lines[file].fields, options.case_sensitive), schema_, options.case_sensitive);
      }
    }
    if (schema_.empty()) throw RunFailure("{}: the file is empty", list.files[0].path);

    for (const FirstLine& line : lines) {
      const auto [layout, is_new] =
          layouts_.try_emplace(line, input.text.dialect, by_name ? line.fields.size() : schema_.size());
      layout_of_.push_back(&layout->second);
      if (!is_new) continue;
      layout->second.dialect.line_end = line.line_end;
      layout->second.positions = MatchColumns(
          schema_, by_name ? NameColumns(line.fields, options.case_sensitive) : schema_, options.case_sensitive);
    }
    if (!input.schema && input.text.infer_types) InferTypes(options.threads);
  }

  const Schema& schema() const override { return schema_; }
  RowLocation Locate(const RowPlace& place) const override {
    return blocks_.Locate(place, layout_of_[place.file]->dialect.line_end);
  }

  std::unique_ptr<SplitCursor> Cut(size_t file, const SplitRequest& /*request*/) const override {
    return blocks_.Cut(file, layout_of_[file]->dialect,
                       [this](const TextBlock& block, std::span<const size_t> columns) {
                         return std::make_unique<DelimitedReader>(blocks_, block, *layout_of_[block.file], schema_,
                                                                  *options_, columns);
                       });
  }

 private:
  /// A pass of its own over all files, which drops each column once it is known to be text.
  void InferTypes(int threads) {
    std::vector<TypeGuess> guesses(schema_.size());
    ForEachPiece(*this, layout_of_.size(), threads, [&](const Split& piece, std::mutex& mutex) {
      std::unique_lock lock(mutex);
      std::vector<TypeGuess> own = guesses;
      lock.unlock();
      std::vector<size_t> open;
      for (size_t c = 0; c < own.size(); ++c) {
        if (!own[c].settled()) open.push_back(c);
      }
      const std::unique_ptr<BatchReader> reader = piece.Open(open);
      while (const Batch* batch = open.empty() ? nullptr : reader->Next()) {
        for (size_t i = 0; i < open.size(); ++i) {
          const Column& column = batch->columns[i];
          column.ForEachCell([&, texts = column.values->Texts()](size_t /*row*/, size_t value) {
            own[open[i]].See(texts[value], *options_);
          });
        }
      }
      lock.lock();
      for (const size_t c : open) guesses[c].Merge(own[c]);
    });
    for (size_t c = 0; c < schema_.size(); ++c) schema_[c].type = guesses[c].type();
  }

  const TextOptions* options_;
  TextBlocks blocks_;
  Schema schema_;
  std::map<FirstLine, DelimitedLayout> layouts_;
  std::vector<const DelimitedLayout*> layout_of_;  // by file
};

}  // namespace

std::unique_ptr<FormatReader> OpenDelimited(const FileList& list, const FileInput& input, const OpenOptions& options) {
  return std::make_unique<DelimitedFormat>(list, input, options);
}

}  // namespace assay
