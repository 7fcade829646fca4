#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace arrow::io {
class InputStream;
class RandomAccessFile;
}  // namespace arrow::io

namespace assay {

/// A file as it was when it was listed. All functions here throw RunFailure, which names it.
struct InputFile {
  std::string path;
  int64_t size = 0;

  /// Refuses a file whose size has changed since.
  std::shared_ptr<arrow::io::RandomAccessFile> Open() const;
  /// Its name ends in .gz, .zst, .bz2, .lz4 or .deflate.
  bool IsCompressed() const;
};

/// Bytes that can be read once, in order.
class ByteStream {
 public:
  /// Decompresses by the file's extension, and converts from `encoding` to UTF-8 unless that is empty.
  static ByteStream OfText(const InputFile& file, const std::string& encoding);
  static ByteStream OfRange(const InputFile& file, int64_t offset, int64_t length);
  /// Borrows the bytes.
  static ByteStream OfMemory(std::span<const char> bytes);

  /// Fills all of `out`, unless the stream ends first. Returns the number of bytes.
  size_t Read(std::span<char> out);
  /// How far a stream from OfText() has come in the file itself.
  int64_t file_position() const;

 private:
  ByteStream(std::shared_ptr<arrow::io::InputStream> stream, std::string path)
      : stream_(std::move(stream)), path_(std::move(path)) {}

  std::shared_ptr<arrow::io::InputStream> stream_;
  std::shared_ptr<arrow::io::InputStream> file_;
  std::string path_;
  int64_t promised_ = 0;  // bytes that must still come
};

}  // namespace assay
