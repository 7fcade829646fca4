#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "source/delimited/record_stream.h"
#include "source/file_format.h"

namespace assay {

/// Whole records of a text file: a range of its bytes, or a block that was decompressed or converted.
struct TextBlock {
  size_t file = 0;
  bool starts_file = false;
  int64_t offset = 0;
  /// Negative for all of a file, decompressed as it is read.
  int64_t length = 0;
  /// For a block in memory, which has no offset.
  std::shared_ptr<const Buffer<char>> bytes;
  int64_t lines_before = 0;

  /// The place of a line, counted from 0 in this block.
  RowPlace PlaceOf(int64_t line) const { return {static_cast<int64_t>(file), offset, lines_before + line}; }
};

/// Cuts text files into blocks that threads can read apart, and finds the line numbers in them. Thread-safe.
class TextBlocks {
 public:
  using OpenBlock = std::function<std::unique_ptr<BatchReader>(const TextBlock&, std::span<const size_t> columns)>;

  TextBlocks(const FileList& list, std::string encoding) : list_(&list), encoding_(std::move(encoding)) {}

  std::unique_ptr<SplitCursor> Cut(size_t file, const CsvDialect& dialect, OpenBlock open) const;
  RecordStream Read(const TextBlock& block, const CsvDialect& dialect) const;

  /// A reader that has finished a block tells its lines, which spares Locate() reading it again.
  void NoteLines(const TextBlock& block, int64_t lines) const;
  RowLocation Locate(const RowPlace& place, char line_end) const;

 private:
  class RangeCursor;
  class StreamCursor;
  struct Counted {
    int64_t length;
    int64_t lines;
  };

  const FileList* list_;
  std::string encoding_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<size_t, int64_t>, Counted> counted_;  // by file and offset
};

}  // namespace assay
