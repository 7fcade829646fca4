#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/error.h"

namespace assay::config {

/// Reads the words of a HOCON file: strings, white space and comments. Throws InvalidJob.
class HoconScanner {
 public:
  explicit HoconScanner(std::shared_ptr<const SourceFile> file) : file_(std::move(file)), text_(file_->text) {}

  const SourceFile& file() const { return *file_; }
  size_t offset() const { return offset_; }
  void Rewind(size_t offset) { offset_ = offset; }
  Position Since(size_t start) const { return {file_, start, offset_ - start}; }
  Position Here() const { return {file_, offset_, 1}; }

  bool AtEnd() const { return offset_ == text_.size(); }
  bool At(std::string_view word) const { return text_.substr(offset_).starts_with(word); }
  bool Take(std::string_view word);

  /// White space within a line.
  std::string_view TakeSpaces();
  /// Skips white space, line breaks and comments, and says whether there was a line break.
  bool SkipBlanks();

  bool AtUnquoted() const;
  std::string_view TakeUnquoted();
  /// A string in single or triple double quotes.
  std::string TakeQuoted();

  /// Reports what stands here in place of `expected`.
  [[noreturn]] void Unexpected(std::string_view expected) const;

 private:
  size_t SpaceLength() const;
  char32_t TakeCodeUnit();
  void TakeEscape(std::string& out);

  std::shared_ptr<const SourceFile> file_;
  std::string_view text_;
  size_t offset_ = 0;
};

}  // namespace assay::config
