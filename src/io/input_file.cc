#include "io/input_file.h"

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/io/transform.h>
#include <arrow/memory_pool.h>
#include <arrow/util/compression.h>
#include <unicode/ucnv.h>

#include <array>
#include <optional>

#include "base/text.h"
#include "io/arrow_status.h"

namespace assay {
namespace {

using Compression = arrow::Compression;

std::optional<Compression::type> CompressionOf(std::string_view path) {
  const std::string name = LowerAscii(path);
  for (const auto& [extension, codec] : {std::pair(".gz", Compression::GZIP),
                                         {".deflate", Compression::GZIP},
                                         {".zst", Compression::ZSTD},
                                         {".zstd", Compression::ZSTD},
                                         {".bz2", Compression::BZ2},
                                         {".lz4", Compression::LZ4_FRAME}}) {
    if (name.ends_with(extension)) return codec;
  }
  return std::nullopt;
}

/// Converts one piece after another to UTF-8. An empty piece marks the end.
class Transcoder {
 public:
  explicit Transcoder(std::string encoding) : encoding_(std::move(encoding)) {
    UErrorCode status = U_ZERO_ERROR;
    from_.adoptInstead(ucnv_open(encoding_.c_str(), &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  }

  arrow::Result<std::shared_ptr<arrow::Buffer>> Convert(const arrow::Buffer& piece) {
    std::string out((piece.size() + 16) * 4, '\0');
    char* target = out.data();
    const char* source = piece.size() > 0 ? piece.data_as<char>() : "";
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, out.data() + out.size(), &source, source + piece.size(),
                   pivot_.data(), &pivot_source_, &pivot_target_, pivot_.data() + pivot_.size(), /*reset=*/0,
                   /*flush=*/piece.size() == 0 ? 1 : 0, &status);
    if (U_FAILURE(status) != 0) return arrow::Status::Invalid("the file is not in the encoding ", encoding_);
    out.resize(target - out.data());
    return arrow::Buffer::FromString(std::move(out));
  }

 private:
  std::string encoding_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
};

[[noreturn]] void Changed(std::string_view path) {
  throw RunFailure("{}: the file changed while it was being read", path);
}

}  // namespace

std::shared_ptr<arrow::io::RandomAccessFile> InputFile::Open() const {
  const auto opened = arrow::io::ReadableFile::Open(path, arrow::system_memory_pool());
  if (!opened.ok() && opened.status().detail())
    throw RunFailure("{}: cannot open it: {}", path, opened.status().detail()->ToString());
  std::shared_ptr<arrow::io::RandomAccessFile> file = OrThrow(opened, path);
  if (OrThrow(file->GetSize(), path) != size) Changed(path);
  return file;
}

bool InputFile::IsCompressed() const { return CompressionOf(path).has_value(); }

ByteStream ByteStream::OfText(const InputFile& file, const std::string& encoding) {
  const std::shared_ptr<arrow::io::InputStream> raw = file.Open();
  std::shared_ptr<arrow::io::InputStream> stream = raw;
  if (const std::optional<Compression::type> compression = CompressionOf(file.path)) {
    const std::shared_ptr<arrow::util::Codec> codec = OrThrow(arrow::util::Codec::Create(*compression), file.path);
    stream =
        OrThrow(arrow::io::CompressedInputStream::Make(codec.get(), stream, arrow::system_memory_pool()), file.path);
    // The stream only borrows its codec.
    stream = {stream.get(), [stream, codec](arrow::io::InputStream* /*owned by the capture*/) {}};
  }
  if (!encoding.empty()) {
    stream = std::make_shared<arrow::io::TransformInputStream>(
        stream, [transcoder = std::make_shared<Transcoder>(encoding)](const auto& piece) {
          return transcoder->Convert(*piece);
        });
  }
  ByteStream text(stream, file.path);
  text.file_ = raw;
  return text;
}

int64_t ByteStream::file_position() const { return OrThrow(file_->Tell(), path_); }

ByteStream ByteStream::OfRange(const InputFile& file, int64_t offset, int64_t length) {
  ByteStream stream(OrThrow(arrow::io::RandomAccessFile::GetStream(file.Open(), offset, length), file.path), file.path);
  stream.promised_ = length;
  return stream;
}

ByteStream ByteStream::OfMemory(std::span<const char> bytes) {
  return {std::make_shared<arrow::io::BufferReader>(
              std::make_shared<arrow::Buffer>(std::string_view(bytes.data(), bytes.size()))),
          ""};
}

size_t ByteStream::Read(std::span<char> out) {
  int64_t filled = 0;
  for (int64_t read = 1; read > 0 && filled < std::ssize(out); filled += read) {
    read = OrThrow(stream_->Read(std::ssize(out) - filled, out.data() + filled), path_);
  }
  promised_ -= filled;
  if (filled < std::ssize(out) && promised_ > 0) Changed(path_);
  return filled;
}

}  // namespace assay
