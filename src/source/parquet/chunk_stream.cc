#include "source/parquet/chunk_stream.h"

#include <arrow/buffer.h>
#include <arrow/result.h>

#include <algorithm>

namespace assay {

arrow::Result<std::string_view> ChunkStream::Peek(int64_t size) {
  // As much as the page reader looks at for the next header.
  constexpr int64_t kReadAhead = 16 << 10;
  size = std::clamp<int64_t>(size, 0, end_ - position_);
  if (size == 0) return std::string_view("");
  const int64_t held = std::max<int64_t>(0, window_start_ + std::ssize(window_) - position_);
  if (held < size) {
    if (held > 0) std::memmove(window_.data(), window_.end() - held, held);
    window_start_ = position_;
    window_.Resize(std::min(size + kReadAhead, end_ - position_));
    const int64_t missing = std::ssize(window_) - held;
    ARROW_ASSIGN_OR_RAISE(const int64_t read, file_->ReadAt(position_ + held, missing, window_.data() + held));
    if (read < missing) return arrow::Status::IOError("the file ends in the middle of a column");
  }
  return std::string_view(window_.data() + (position_ - window_start_), size);
}

arrow::Result<std::shared_ptr<arrow::Buffer>> ChunkStream::Read(int64_t size) {
  size = std::clamp<int64_t>(size, 0, end_ - position_);
  ARROW_ASSIGN_OR_RAISE(const std::string_view bytes, Peek(std::exchange(discard_, false) ? 0 : size));
  position_ += size;
  return std::make_shared<arrow::Buffer>(bytes);
}

arrow::Result<int64_t> ChunkStream::Read(int64_t size, void* out) {
  ARROW_ASSIGN_OR_RAISE(const auto bytes, Read(size));
  std::memcpy(out, bytes->data(), bytes->size());
  return bytes->size();
}

}  // namespace assay
