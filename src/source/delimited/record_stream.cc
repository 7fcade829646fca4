#include "source/delimited/record_stream.h"

#include "base/error.h"
#include "base/unicode.h"
#include "column/kernels.h"

namespace assay {

int64_t RecordStream::LinesBefore(size_t offset) const {
  return lines_before_ + static_cast<int64_t>(kernels::CountByte(window().substr(0, offset), line_end_));
}

bool RecordStream::Next(size_t size, bool tokenize) {
  lines_before_ = LinesBefore(taken_);
  const auto drop = [&](size_t count) {
    filled_ -= count;
    if (filled_ > 0) std::memmove(text_.data(), text_.data() + count, filled_);
  };
  drop(std::exchange(taken_, 0));
  for (; !ended_; size = std::max(size, filled_)) {
    if (filled_ >= kLongestRecord) {
      throw RunFailure("{}: a row is longer than {} MiB; is a quote left open?", path_, kLongestRecord >> 20);
    }
    const size_t read = bytes_.Read(text_.Resize(filled_ + size).subspan(filled_));
    filled_ += read;
    ended_ = read < size;
    if (std::exchange(at_start_, false) && std::string_view(text_.data(), filled_).starts_with(kByteOrderMark))
      drop(kByteOrderMark.size());
    text_.Resize(filled_);
    if (tokenize) {
      taken_ = tokenizer_.Tokenize(text_, ended_);
    } else {
      taken_ = ended_ ? filled_ : std::string_view(text_.data(), filled_).rfind(line_end_) + 1;
    }
    if (taken_ > 0) return true;
  }
  return false;
}

}  // namespace assay
