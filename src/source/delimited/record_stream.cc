#include "source/delimited/record_stream.h"

#include "base/error.h"
#include "base/unicode.h"
#include "column/kernels.h"
#include "source/delimited/separator_scan.h"

namespace assay {

int64_t RecordStream::LinesBefore(size_t offset) const {
  return lines_before_ + static_cast<int64_t>(kernels::CountByte(window().substr(0, offset), line_end_));
}

bool RecordStream::ReadWhole() {
  // No text has a zero byte, so nothing ends the window before the stream does.
  const char line_end = std::exchange(line_end_, '\0');
  const bool any = Next(1 << 16, /*tokenize=*/false);
  line_end_ = line_end;
  return any && ended_;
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
      throw RunFailure("{}: a record is longer than {} MiB", path_, kLongestRecord >> 20);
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
      std::ranges::fill(text_.Resize(filled_ + kScanPadding).subspan(filled_), 0);
    }
    if (taken_ > 0) return true;
  }
  return false;
}

}  // namespace assay
