#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "source/lines/json_rows.h"
#include "source/lines/line_format.h"

namespace assay {
namespace {

using Node = JsonTree::Node;

constexpr size_t kMostColumns = 100'000;

/// What all objects of a source have shown. Thread-safe.
class SchemaSurvey {
 public:
  void Add(const JsonTypeGuess& guess, bool met_corrupt) {
    const std::scoped_lock lock(mutex_);
    all_.Merge(guess);
    met_corrupt_ = met_corrupt_ || met_corrupt;
  }

  Schema Finish(const FileList& list) const {
    Schema schema = all_.type().children;
    const std::string& path = list.files[0].path;
    if (schema.empty()) {
      throw RunFailure(
          "{}: there is no JSON object with a key{}", path,
          met_corrupt_ ? " on a line of its own; for objects that span lines, add the option multiLine=true" : "");
    }
    if (schema.size() > kMostColumns)
      throw RunFailure("{}: the objects have over {} different keys; give a schema", path, kMostColumns);
    const auto place = std::ranges::lower_bound(schema, kCorruptRecord, {}, &Field::name);
    if (met_corrupt_ && (place == schema.end() || place->name != kCorruptRecord))
      schema.insert(place, {std::string(kCorruptRecord)});
    return schema;
  }

 private:
  std::mutex mutex_;
  JsonTypeGuess all_;
  bool met_corrupt_ = false;
};

/// Calls `visit(line number, object)` for each object, with null for a line that holds none.
template <typename Visit>
void ForEachObject(std::span<const std::string_view> lines, JsonTree& tree, Arena& arena, Visit visit) {
  std::vector<const Node*> objects;
  for (size_t line = 0; line < lines.size(); ++line) {
    if (TrimLeft(lines[line]).empty()) continue;
    const Node* root = tree.Parse(lines[line], arena);
    if (root == nullptr || !JsonTree::ListObjects(*root, objects)) objects = {nullptr};
    for (const Node* object : objects) visit(line, object);
  }
}

class ObjectLines final : public LineParser {
 public:
  ObjectLines(const Schema& schema, std::span<const size_t> columns, const TextOptions& options)
      : rows_(schema, columns, options) {}

  void Parse(std::span<const std::string_view> lines, Batch& batch, std::vector<uint32_t>& lines_of_rows) override {
    rows_.Clear();
    ForEachObject(lines, tree_, rows_.arena(), [&](size_t line, const Node* object) {
      try {
        if (rows_.Add(object, lines[line])) lines_of_rows.push_back(static_cast<uint32_t>(line));
      } catch (const BadValue& bad) {
        throw BadLine{line, bad.what()};
      }
    });
    rows_.Finish(batch);
  }

 private:
  JsonTree tree_;
  JsonRows rows_;
};

/// Gives no rows, and only tells the survey what it has seen.
class SurveyingLines final : public LineParser {
 public:
  explicit SurveyingLines(SchemaSurvey& survey) : survey_(&survey) {}

  void Parse(std::span<const std::string_view> lines, Batch& /*batch*/,
             std::vector<uint32_t>& /*lines_of_rows*/) override {
    JsonTypeGuess guess;
    bool met_corrupt = false;
    Arena arena;
    ForEachObject(lines, tree_, arena, [&](size_t /*line*/, const Node* object) {
      if (object != nullptr) guess.See(*object);
      met_corrupt = met_corrupt || object == nullptr;
    });
    survey_->Add(guess, met_corrupt);
  }

 private:
  SchemaSurvey* survey_;
  JsonTree tree_;
};

/// An object on each line.
class JsonLinesFormat final : public LineFormat {
 public:
  JsonLinesFormat(const FileList& list, const FileInput& input, int threads)
      : LineFormat(list, input.text), options_(&input.text) {
    if (!input.schema) {
      ForEachPiece(*this, list.files.size(), threads, [](const Split& piece, std::mutex& /*unused*/) {
        for (const std::unique_ptr<BatchReader> reader = piece.Open({}); reader->Next() != nullptr;);
      });
    }
    schema_ = input.schema ? *input.schema : survey_->Finish(list);
    survey_.reset();
  }

  const Schema& schema() const override { return schema_; }
  std::unique_ptr<LineParser> NewParser(std::span<const size_t> columns) const override {
    if (survey_) return std::make_unique<SurveyingLines>(*survey_);
    return std::make_unique<ObjectLines>(schema_, columns, *options_);
  }

 private:
  const TextOptions* options_;
  std::unique_ptr<SchemaSurvey> survey_ = std::make_unique<SchemaSurvey>();
  Schema schema_;
};

/// A file that is one object or one array of them. It is held whole.
struct Document {
  Document(const InputFile& file, const TextOptions& options)
      : stream(ByteStream::OfText(file, options.encoding), {}, file.path, true) {
    const Node* root = stream.ReadWhole() ? tree.Parse(stream.window(), arena) : nullptr;
    if (root == nullptr || !JsonTree::ListObjects(*root, objects)) {
      throw RunFailure("{}: the file is not one JSON object or one array of objects; is it cut short?", file.path);
    }
  }

  int64_t LinesBefore(size_t object) const {
    return stream.LinesBefore(objects[object]->start - stream.window().data());
  }

  RecordStream stream;
  JsonTree tree;
  Arena arena;
  std::vector<const Node*> objects;
};

class JsonDocumentFormat final : public FormatReader {
 public:
  JsonDocumentFormat(const FileList& list, const FileInput& input, int threads) : list_(&list), options_(&input.text) {
    SchemaSurvey survey;
    ParallelFor(threads, input.schema ? 0 : list.files.size(), [&](size_t file) {
      const Document document(list.files[file], input.text);
      JsonTypeGuess guess;
      for (const Node* object : document.objects) guess.See(*object);
      survey.Add(guess, false);
    });
    schema_ = input.schema ? *input.schema : survey.Finish(list);
  }

  const Schema& schema() const override { return schema_; }
  RowLocation Locate(const RowPlace& place) const override {
    return {.file = list_->files[place.file].path, .line = place.distance + 1};
  }
  std::unique_ptr<SplitCursor> Cut(size_t file, const SplitRequest& /*request*/) const override {
    const auto open = [this, file](std::span<const size_t> columns) {
      return std::make_unique<Reader>(*this, file, columns);
    };
    return CursorOver({MakeSplit(open, 1, static_cast<double>(list_->files[file].size) / (1 << 20))});
  }

 private:
  class Reader final : public BatchReader {
   public:
    Reader(const JsonDocumentFormat& format, size_t file, std::span<const size_t> columns)
        : input_(&format.list_->files[file]),
          file_(file),
          document_(*input_, *format.options_),
          rows_(format.schema_, columns, *format.options_) {}

    Batch* Next() override {
      if (next_ == document_.objects.size()) return nullptr;
      rows_.Clear();
      objects_of_rows_.clear();
      try {
        for (; next_ < document_.objects.size() && objects_of_rows_.size() < kBatchRows; ++next_) {
          if (rows_.Add(document_.objects[next_], "")) objects_of_rows_.push_back(next_);
        }
      } catch (const BadValue& bad) {
        throw RunFailure("{}:{}: {}", input_->path, document_.LinesBefore(next_) + 1, bad.what());
      }
      batch_ = {.first = rows_passed()};
      rows_.Finish(batch_);
      return &batch_;
    }
    uint64_t rows_passed() const override { return batch_.first + batch_.rows; }
    RowPlace PlaceOf(size_t row) const override {
      return {.file = static_cast<int64_t>(file_), .distance = document_.LinesBefore(objects_of_rows_[row])};
    }

   private:
    const InputFile* input_;
    size_t file_;
    Document document_;
    JsonRows rows_;
    size_t next_ = 0;
    std::vector<size_t> objects_of_rows_;
    Batch batch_;
  };

  const FileList* list_;
  const TextOptions* options_;
  Schema schema_;
};

}  // namespace

std::unique_ptr<FormatReader> OpenJson(const FileList& list, const FileInput& input, const OpenOptions& options) {
  if (input.text.dialect.multi_line) return std::make_unique<JsonDocumentFormat>(list, input, options.threads);
  return std::make_unique<JsonLinesFormat>(list, input, options.threads);
}

}  // namespace assay
