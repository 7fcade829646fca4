#include "output/row_formats.h"

#include <arrow/util/base64.h>

#include <algorithm>
#include <cmath>

#include "base/json_text.h"
#include "base/text.h"
#include "column/to_text.h"

namespace assay {
namespace {

bool IsJsonString(const Type& type) {
  return type.IsText() || type.id == TypeId::kDate || type.id == TypeId::kTimestamp;
}

/// `2015-05-26T00:26:00.000Z`. With `in_full`, digits past the milliseconds are kept if there are any.
std::string IsoTimestamp(const Type& type, int64_t ticks, const TimeZone& zone, bool in_full) {
  std::string text = ToText(type, ticks, zone);
  text[text.find(' ')] = 'T';
  if (text.find('.') == std::string::npos) text += '.';
  const size_t to_millis = text.find('.') + 4;
  text.resize(in_full ? std::max(text.size(), to_millis) : to_millis, '0');
  static const DatePattern kOffset("XXX");
  return text + (zone.IsUtc() ? "Z" : kOffset.Format(type.scale == 6 ? ticks : ticks / 1000, zone));
}

std::string ToJson(const Type& type, const Cell& cell, const TimeZone& zone);

std::string NestedToJson(const Type& type, std::string_view packed, const TimeZone& zone) {
  const std::vector<Cell> children = Unpack(packed);
  std::string inner;
  for (size_t i = 0; i < children.size(); ++i) {
    if (type.id == TypeId::kStruct && IsNull(children[i])) continue;
    if (!inner.empty()) inner += ',';
    if (type.id == TypeId::kStruct) inner += JsonString(type.children[i].name) + ":";
    if (type.id == TypeId::kMap) inner += JsonString(ToText(type.children[0].type, children[i++], zone)) + ":";
    inner += ToJson(type.children[i % type.children.size()].type, children[i], zone);
  }
  return type.id == TypeId::kArray ? "[" + inner + "]" : "{" + inner + "}";
}

std::string ToJson(const Type& type, const Cell& cell, const TimeZone& zone) {
  if (IsNull(cell)) return "null";
  if (type.IsNested()) return NestedToJson(type, std::get<std::string_view>(cell), zone);
  if (type.id == TypeId::kTimestamp) return '"' + IsoTimestamp(type, std::get<int64_t>(cell), zone, false) + '"';
  if (type.id == TypeId::kBinary) return '"' + arrow::util::base64_encode(std::get<std::string_view>(cell)) + '"';
  const bool quoted = IsJsonString(type) || (type.IsFloating() && !std::isfinite(std::get<double>(cell)));
  return quoted ? JsonString(ToText(type, cell)) : ToText(type, cell);
}

bool IsPlainInJson(std::string_view text) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  const auto plain = [](char c) { return c >= ' ' && static_cast<signed char>(c) > 0 && c != '"' && c != '\\'; };
  if (text.size() < 8) return std::ranges::all_of(text, plain);
  // A byte's top bit is set by its own, by being below a space, or by equalling one of the two that need escapes.
  const auto faults = [&](size_t at) {
    const auto word = LoadUnaligned<uint64_t>(&text[at]);
    return word | (word - (kOnes * ' ')) | ((word ^ (kOnes * '"')) - kOnes) | ((word ^ (kOnes * '\\')) - kOnes);
  };
  uint64_t any = faults(text.size() - 8);
  for (size_t at = 0; at + 8 < text.size(); at += 8) any |= faults(at);
  return (any & (kOnes * 0x80)) == 0;
}

std::string DelimitedField(std::string_view text, const CsvDialect& dialect) {
  const std::array special = {dialect.quote, dialect.delimiter[0], '\r', '\n'};
  if (!text.empty() && text.find_first_of(std::string_view(special.data(), special.size())) == std::string_view::npos)
    return std::string(text);
  std::string quoted(1, dialect.quote);
  for (const char c : text) {
    if (c == dialect.quote || (c == dialect.escape && c != 0)) quoted += dialect.escape != 0 ? dialect.escape : c;
    quoted += c;
  }
  return quoted + dialect.quote;
}

}  // namespace

LinePacker JsonLines(const Schema& schema, const TimeZone& zone) {
  std::vector<LinePacker::Layout> layouts;
  for (const Field& field : schema) {
    const std::string quote = IsJsonString(field.type) ? "\"" : "";
    layouts.push_back({JsonString(field.name) + ":" + quote, quote + (&field == &schema.back() ? "}\n" : ",")});
  }
  const auto encode = [zone](const Values& values, std::span<std::string_view> texts, Arena& arena) {
    const Type& type = values.type();
    if (values.IsExact() || type.id == TypeId::kDate) return;
    const size_t quotes = IsJsonString(type) ? 1 : 0;
    for (size_t i = 0; i < texts.size(); ++i) {
      if (type.id == TypeId::kString ? IsPlainInJson(texts[i]) : type.IsFloating() && IsDigit(texts[i].back()))
        continue;
      const std::string json = ToJson(type, values.At(i), zone);
      texts[i] = arena.Copy(std::string_view(json).substr(quotes, json.size() - (2 * quotes)));
    }
  };
  return {"{", layouts, encode};
}

LinePacker DelimitedLines(const Schema& schema, const CsvDialect& dialect) {
  std::vector<LinePacker::Layout> layouts(schema.size(), {.after = dialect.delimiter, .absent = dialect.delimiter});
  // A line with nothing on it would be skipped when the file is read.
  layouts.back() = {.after = "\n", .absent = schema.size() > 1 ? "\n" : DelimitedField("", dialect) + "\n"};
  const auto encode = [dialect](const Values& values, std::span<std::string_view> texts, Arena& arena) {
    const Type& type = values.type();
    for (size_t i = 0; i < texts.size(); ++i) {
      if (type.id == TypeId::kTimestamp) texts[i] = arena.Copy(IsoTimestamp(type, values.As<int64_t>()[i], {}, true));
      if (const std::string field = DelimitedField(texts[i], dialect); field.size() != texts[i].size())
        texts[i] = arena.Copy(field);
    }
  };
  return {"", layouts, encode};
}

std::string DelimitedHeader(const Schema& schema, const CsvDialect& dialect) {
  std::string header;
  for (const Field& field : schema)
    header += DelimitedField(field.name, dialect) + (&field == &schema.back() ? "\n" : dialect.delimiter);
  return header;
}

}  // namespace assay
