#pragma once

#include <cstdint>
#include <string>

#include "io/input_file.h"
#include "source/delimited/tokenizer.h"

namespace assay {

/// Reads a stream as windows of whole records. Throws RunFailure.
class RecordStream {
 public:
  static constexpr size_t kLongestRecord = size_t{256} << 20;

  /// `at_start` says that the stream is the beginning of a file, which may have a byte order mark.
  RecordStream(ByteStream bytes, const CsvDialect& dialect, std::string path, bool at_start)
      : bytes_(std::move(bytes)),
        tokenizer_(dialect),
        line_end_(dialect.line_end),
        path_(std::move(path)),
        at_start_(at_start) {}

  /// Moves on by about `size` bytes, or more to get a whole record. False at the end.
  /// Without `tokenize` it only cuts at a line end, which is right unless records span lines.
  bool Next(size_t size, bool tokenize = true);
  /// Makes all of the stream one window. False if it is empty.
  bool ReadWhole();

  const CsvTokenizer& tokenizer() const { return tokenizer_; }
  /// 64 bytes can be read after it.
  std::string_view window() const { return {text_.data(), taken_}; }
  int64_t file_position() const { return bytes_.file_position(); }
  /// Lines of the stream before this offset in the window.
  int64_t LinesBefore(size_t offset) const;

 private:
  ByteStream bytes_;
  CsvTokenizer tokenizer_;
  char line_end_;
  std::string path_;
  bool at_start_;
  bool ended_ = false;
  Buffer<char> text_;
  size_t filled_ = 0;
  size_t taken_ = 0;
  int64_t lines_before_ = 0;
};

}  // namespace assay
