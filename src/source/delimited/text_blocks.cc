#include "source/delimited/text_blocks.h"

#include <algorithm>

#include "column/kernels.h"

namespace assay {
namespace {

constexpr int64_t kSmallestBlock = 512 << 10;
constexpr int64_t kLargestBlock = 8 << 20;
constexpr size_t kStreamedBlock = 2 << 20;

std::shared_ptr<const Split> SplitOf(TextBlock block, const TextBlocks::OpenBlock& open, double share, double load) {
  return MakeSplit([block = std::move(block), open](std::span<const size_t> columns) { return open(block, columns); },
                   share, load);
}

/// Calls `visit` with one piece of a range after another, while it returns true.
template <typename Visit>
void ReadRange(const InputFile& file, int64_t from, int64_t end, Visit visit) {
  ByteStream stream = ByteStream::OfRange(file, from, end - from);
  Buffer<char> piece(16 << 10);
  for (size_t read = stream.Read(piece); read > 0 && visit(std::string_view(piece.data(), read));)
    read = stream.Read(piece);
}

}  // namespace

/// Where each line is a record, a block can start after any line end.
class TextBlocks::RangeCursor final : public SplitCursor {
 public:
  RangeCursor(const FileList& list, size_t file, char line_end, OpenBlock open)
      : input_(&list.files[file]),
        file_(file),
        line_end_(line_end),
        open_(std::move(open)),
        block_size_(std::clamp(list.bytes / 32, kSmallestBlock, kLargestBlock)) {}

  std::shared_ptr<const Split> Next() override {
    if (offset_ == input_->size) return nullptr;
    int64_t end = std::min(offset_ + block_size_, input_->size);
    if (end < input_->size) {
      ReadRange(*input_, end, input_->size, [&](std::string_view piece) {
        const size_t found = piece.find(line_end_);
        end += static_cast<int64_t>(found == std::string_view::npos ? piece.size() : found + 1);
        return found == std::string_view::npos;
      });
    }
    const TextBlock block{.file = file_, .starts_file = offset_ == 0, .offset = offset_, .length = end - offset_};
    offset_ = end;
    const auto length = static_cast<double>(block.length);
    return SplitOf(block, open_, length / static_cast<double>(input_->size), length / static_cast<double>(block_size_));
  }

 private:
  const InputFile* input_;
  size_t file_;
  char line_end_;
  OpenBlock open_;
  int64_t block_size_;
  int64_t offset_ = 0;
};

/// Other files can only be read from their start. One thread at a time does that, while the rest work on its blocks.
class TextBlocks::StreamCursor final : public SplitCursor {
 public:
  StreamCursor(const InputFile& input, size_t file, const std::string& encoding, const CsvDialect& dialect,
               OpenBlock open)
      : stream_(ByteStream::OfText(input, encoding), dialect, input.path, true),
        file_(file),
        size_(input.size),
        multi_line_(dialect.multi_line),
        open_(std::move(open)) {}

  std::shared_ptr<const Split> Next() override {
    if (!stream_.Next(kStreamedBlock, multi_line_)) return nullptr;
    const auto bytes = std::make_shared<Buffer<char>>();
    bytes->Append(stream_.window());
    const double before =
        std::exchange(progress_, static_cast<double>(stream_.file_position()) / static_cast<double>(size_));
    return SplitOf({.file = file_,
                    .starts_file = std::exchange(first_, false),
                    .bytes = bytes,
                    .lines_before = stream_.LinesBefore(0)},
                   open_, progress_ - before, static_cast<double>(bytes->size()) / kStreamedBlock);
  }

 private:
  RecordStream stream_;
  size_t file_;
  int64_t size_;
  bool multi_line_;
  OpenBlock open_;
  bool first_ = true;
  double progress_ = 0;
};

std::unique_ptr<SplitCursor> TextBlocks::Cut(size_t file, const CsvDialect& dialect, OpenBlock open) const {
  const InputFile& input = list_->files[file];
  if (!input.IsCompressed() && encoding_.empty() && !dialect.multi_line) {
    return std::make_unique<RangeCursor>(*list_, file, dialect.line_end, std::move(open));
  }
  if (input.size >= kSmallestBlock * 8 || list_->files.size() < 8) {
    return std::make_unique<StreamCursor>(input, file, encoding_, dialect, std::move(open));
  }
  // Among many small files, each is better decompressed by the task that reads it.
  return CursorOver({SplitOf({.file = file, .starts_file = true, .length = -1}, open, 1,
                             static_cast<double>(input.size) / kSmallestBlock)});
}

RecordStream TextBlocks::Read(const TextBlock& block, const CsvDialect& dialect) const {
  const InputFile& input = list_->files[block.file];
  if (block.bytes) return {ByteStream::OfMemory(*block.bytes), dialect, input.path, false};
  return {
      block.length < 0 ? ByteStream::OfText(input, encoding_) : ByteStream::OfRange(input, block.offset, block.length),
      dialect, input.path, block.starts_file};
}

void TextBlocks::NoteLines(const TextBlock& block, int64_t lines) const {
  const std::scoped_lock lock(mutex_);
  if (block.length > 0) counted_[{block.file, block.offset}] = {block.length, lines};
}

RowLocation TextBlocks::Locate(const RowPlace& place, char line_end) const {
  const InputFile& input = list_->files[place.file];
  int64_t line = place.distance + 1;
  int64_t offset = 0;
  {
    const std::scoped_lock lock(mutex_);
    for (auto block = counted_.find({place.file, 0}); offset < place.origin && block != counted_.end() &&
                                                      block->first == std::pair<size_t, int64_t>(place.file, offset);
         ++block) {
      offset += block->second.length;
      line += block->second.lines;
    }
  }
  if (offset < place.origin) {
    ReadRange(input, offset, place.origin, [&](std::string_view piece) {
      line += static_cast<int64_t>(kernels::CountByte(piece, line_end));
      return true;
    });
  }
  return {.file = input.path, .line = line};
}

}  // namespace assay
