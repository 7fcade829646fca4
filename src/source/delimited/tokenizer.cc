#include "source/delimited/tokenizer.h"

#include <algorithm>

#include "base/text.h"
#include "source/delimited/separator_scan.h"

namespace assay {

size_t CsvTokenizer::Tokenize(Buffer<char>& text, bool last) {
  const size_t given = text.size();
  if (last && given > 0 && text[given - 1] != dialect_.line_end) text.Append(dialect_.line_end);
  const size_t size = text.size();
  std::ranges::fill(text.Resize(size + kScanPadding).subspan(size), '\0');
  const std::string_view all(text.data(), size);
  const std::string_view lines = all.substr(0, all.rfind(dialect_.line_end) + 1);
  rewritten_offset_ = text.size();
  rewritten_.clear();
  bounds_.Resize(0);
  records_.Resize(0);

  const bool regular_dialect = dialect_.delimiter.size() == 1 && !dialect_.trim_leading && !dialect_.trim_trailing;
  size_t done = 0;
  while (done < lines.size()) {
    if (regular_dialect) done = TakeRegularLines(lines, done);
    const std::optional<size_t> end = done < lines.size() ? TakeAnyRecord(lines, done, last) : std::nullopt;
    if (!end) break;
    done = *end;
  }
  text.Append(rewritten_);
  text_ = text.data();
  return std::min(done, given);
}

bool CsvTokenizer::IsSkipped(std::string_view line) const {
  if (dialect_.comment != 0 && line.starts_with(dialect_.comment)) return true;
  return TrimLeft(line).empty() && line.find(dialect_.delimiter) == std::string_view::npos;
}

size_t CsvTokenizer::TakeRegularLines(std::string_view text, size_t from) {
  auto first = static_cast<uint32_t>(bounds_.size());
  bounds_.Append(static_cast<uint32_t>(from - 1));
  line_ends_.Resize(0);
  FindSeparators(text, from, dialect_, bounds_, line_ends_);
  for (const uint32_t end : line_ends_) {
    const bool may_be_skipped = end - first == 1 || dialect_.comment != 0;
    if (!may_be_skipped || !IsSkipped(text.substr(from, bounds_[end] - from))) {
      records_.Append({static_cast<uint32_t>(from), first, end - first, false});
    }
    from = bounds_[end] + 1;
    first = end;
  }
  return from;
}

/// `text` ends with a line end, so every field does end.
size_t CsvTokenizer::EndOfField(std::string_view text, size_t from) const {
  const std::string& delimiter = dialect_.delimiter;
  while (text[from] != dialect_.line_end && (text[from] != delimiter[0] || !text.substr(from).starts_with(delimiter)))
    ++from;
  return from;
}

size_t CsvTokenizer::TakeQuoted(std::string_view text, size_t from, bool& left_open) {
  for (size_t at = from + 1; at < text.size(); ++at) {
    const char c = text[at];
    if (c == dialect_.line_end && (!dialect_.multi_line || at + 1 == text.size())) {
      left_open = true;
      if (rewritten_.ends_with('\r')) rewritten_.pop_back();
      return at;
    }
    const bool escapes = c == dialect_.escape && c != 0 && (text[at + 1] == dialect_.quote || text[at + 1] == c);
    if (escapes || (c == dialect_.quote && text[at + 1] == c)) {
      rewritten_ += text[++at];
    } else if (c == dialect_.quote) {
      return at + 1;
    } else {
      rewritten_ += c;
    }
  }
  return text.size() - 1;
}

std::optional<size_t> CsvTokenizer::TakeAnyRecord(std::string_view text, size_t from, bool last) {
  const size_t line_end = text.find(dialect_.line_end, from);
  if (IsSkipped(text.substr(from, line_end - from))) return line_end + 1;

  Record record{.offset = static_cast<uint32_t>(from), .first_bound = static_cast<uint32_t>(bounds_.size())};
  const auto bound = [&] {
    bounds_.Append(static_cast<uint32_t>(rewritten_offset_ + rewritten_.size()));
    rewritten_ += ',';
  };
  bound();
  for (size_t at = from;; at += dialect_.delimiter.size()) {
    if (dialect_.trim_leading) {
      for (const size_t end = EndOfField(text, at); at < end && IsBlank(text[at]);) ++at;
    }
    // Every field is put in quotes, so that Field() takes off just those.
    rewritten_ += dialect_.quote;
    const size_t content = rewritten_.size();
    const size_t start = at;
    const size_t after_quotes =
        text[at] == dialect_.quote && dialect_.quote != 0 ? TakeQuoted(text, at, record.quote_left_open) : at;
    at = EndOfField(text, after_quotes);
    std::string_view whole = text.substr(start, at - start);
    if (text[at] == dialect_.line_end && whole.ends_with('\r')) whole.remove_suffix(1);
    if (dialect_.trim_trailing) whole = TrimRight(whole);
    // With anything after its closing quote, a field is taken as it was written.
    if (start + whole.size() > after_quotes) rewritten_.replace(content, std::string::npos, whole);
    rewritten_ += dialect_.quote;
    bound();
    ++record.fields;
    if (text[at] != dialect_.line_end) continue;
    if (record.quote_left_open && dialect_.multi_line && !last) return std::nullopt;
    records_.Append(record);
    return at + 1;
  }
}

}  // namespace assay
