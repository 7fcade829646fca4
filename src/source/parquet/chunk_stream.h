#pragma once

#include <arrow/io/interfaces.h>
#include <arrow/result.h>

#include <memory>

#include "base/buffer.h"

namespace assay {

/// The bytes of a column chunk, for libparquet's page reader. One buffer serves all pages, so they stay in the cache
/// and cost no allocation; what Read() returns is valid only until the next call.
class ChunkStream final : public arrow::io::InputStream {
 public:
  ChunkStream(std::shared_ptr<arrow::io::RandomAccessFile> file, int64_t start, int64_t end)
      : file_(std::move(file)), position_(start), end_(end), window_start_(start) {}

  /// The page reader skips a page by reading it. This spares that read.
  void DiscardNextRead() { discard_ = true; }

  arrow::Result<std::string_view> Peek(int64_t size) override;
  arrow::Result<std::shared_ptr<arrow::Buffer>> Read(int64_t size) override;
  arrow::Result<int64_t> Read(int64_t size, void* out) override;
  arrow::Result<int64_t> Tell() const override { return position_; }
  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }

 private:
  std::shared_ptr<arrow::io::RandomAccessFile> file_;
  int64_t position_;
  int64_t end_;
  Buffer<char> window_;
  int64_t window_start_;
  bool discard_ = false;
};

}  // namespace assay
