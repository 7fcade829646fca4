#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/buffer.h"
#include "job/input.h"

namespace assay {

/// Cuts delimited text into records and fields, without copying the ordinary ones. Blank lines and comments are not
/// records.
///
/// A vector pass finds the fields of most lines. A line that it cannot take (an escaped quote, say) is read byte by
/// byte and written out again plainly, so that all fields are then fetched in the same way.
class CsvTokenizer {
 public:
  struct Record {
    uint32_t offset;  // of its first byte in the text
    uint32_t first_bound;
    uint32_t fields;
    bool quote_left_open;
  };

  explicit CsvTokenizer(CsvDialect dialect) : dialect_(std::move(dialect)) {}

  /// Finds the whole records in `text`, and returns how many bytes they take up. With `last`, that is all of them.
  /// `text` gains bytes at its end, and must stay as it is while fields are in use.
  size_t Tokenize(Buffer<char>& text, bool last);

  std::span<const Record> records() const { return records_; }

  /// `field` must be below `record.fields`.
  std::string_view Field(const Record& record, size_t field) const {
    const uint32_t* bounds = &bounds_[record.first_bound + field];
    const char* begin = text_ + static_cast<uint32_t>(bounds[0] + 1);
    size_t length = bounds[1] - bounds[0] - 1;
    if (field + 1 == record.fields && length > 0 && begin[length - 1] == '\r') --length;
    const size_t quoted = length >= 2 && begin[0] == dialect_.quote && begin[length - 1] == dialect_.quote ? 1 : 0;
    return {begin + quoted, length - (2 * quoted)};
  }

 private:
  /// These return the offset after what they took.
  size_t TakeRegularLines(std::string_view text, size_t from);
  std::optional<size_t> TakeAnyRecord(std::string_view text, size_t from, bool last);
  size_t TakeQuoted(std::string_view text, size_t from, bool& left_open);
  size_t EndOfField(std::string_view text, size_t from) const;
  bool IsSkipped(std::string_view line) const;

  CsvDialect dialect_;
  const char* text_ = nullptr;
  size_t rewritten_offset_ = 0;
  std::string rewritten_;
  Buffer<uint32_t> bounds_;  // a record's: the byte before its first field, then the byte after each
  Buffer<uint32_t> line_ends_;
  Buffer<Record> records_;
};

}  // namespace assay
