#include "job/formats/spark_options.h"

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>

#include "base/suggest.h"
#include "base/text.h"

namespace assay {
namespace {

using config::Value;

void SetFlag(const Value& value, bool& flag) { flag = value.Boolean().value_or(flag); }

void SetCharacter(const Value& value, char& character) {
  const std::string text = value.Text().value_or("");
  if (text.size() > 1 || text == "\n") value.Mismatch("one ASCII character, or empty for none");
  character = text.empty() ? '\0' : text[0];
}

void SetDelimiter(const Value& value, FileInput& input) {
  std::string text = value.Name().value_or(Located<std::string>{","}).value;
  // Spark reads these escapes here, even where the job's own syntax has not.
  for (const auto& [escape, meaning] : {std::pair("\\t", "\t"), {"\\u0001", "\x01"}}) {
    for (size_t at = text.find(escape); at != std::string::npos; at = text.find(escape)) {
      text.replace(at, std::string_view(escape).size(), meaning);
    }
  }
  if (text.find_first_of("\r\n") != std::string::npos) value.Mismatch("a text with no line break");
  input.text.dialect.delimiter = text;
}

void SetLineEnd(const Value& value, FileInput& input) {
  if (value.Text() != "\r\n") SetCharacter(value, input.text.dialect.line_end);
  if (input.text.dialect.line_end == '\0') input.text.dialect.line_end = '\n';
}

void SetEncoding(const Value& value, FileInput& input) {
  const std::string name = value.Text().value_or("UTF-8");
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
  if (U_FAILURE(status) != 0 || name.empty()) {
    value.Mismatch("an encoding such as UTF-8, UTF-16 or windows-1252");
  } else {
    input.text.encoding = ucnv_getType(converter.getAlias()) == UCNV_UTF8 ? "" : name;
  }
}

std::optional<DatePattern> Pattern(const Value& value) {
  return value.Parsed([](const std::string& text) { return DatePattern(text); });
}

struct Option {
  std::string_view names;
  void (*apply)(const Value&, FileInput&);
};

constexpr auto kOptions = std::to_array<Option>({
    {"sep delimiter", SetDelimiter},
    {"lineSep", SetLineEnd},
    {"encoding charset", SetEncoding},
    {"quote", [](const Value& v, FileInput& in) { SetCharacter(v, in.text.dialect.quote); }},
    {"escape", [](const Value& v, FileInput& in) { SetCharacter(v, in.text.dialect.escape); }},
    {"comment", [](const Value& v, FileInput& in) { SetCharacter(v, in.text.dialect.comment); }},
    {"header", [](const Value& v, FileInput& in) { SetFlag(v, in.text.header); }},
    {"inferSchema", [](const Value& v, FileInput& in) { SetFlag(v, in.text.infer_types); }},
    {"multiLine", [](const Value& v, FileInput& in) { SetFlag(v, in.text.dialect.multi_line); }},
    {"ignoreLeadingWhiteSpace", [](const Value& v, FileInput& in) { SetFlag(v, in.text.dialect.trim_leading); }},
    {"ignoreTrailingWhiteSpace", [](const Value& v, FileInput& in) { SetFlag(v, in.text.dialect.trim_trailing); }},
    {"mergeSchema", [](const Value& v, FileInput& in) { SetFlag(v, in.merge_schemas); }},
    {"recursiveFileLookup", [](const Value& v, FileInput& in) { SetFlag(v, in.recursive); }},
    {"pathGlobFilter", [](const Value& v, FileInput& in) { in.name_filter = v.Text().value_or(""); }},
    {"nullValue", [](const Value& v, FileInput& in) { in.text.null_text = v.Text().value_or(""); }},
    {"dateFormat", [](const Value& v, FileInput& in) { in.text.date_format = Pattern(v); }},
    {"timestampFormat", [](const Value& v, FileInput& in) { in.text.timestamp_format = Pattern(v); }},
    {"timeZone", [](const Value& v, FileInput& in) { in.text.zone = v.Parsed(TimeZone::Parse).value_or(TimeZone()); }},
    {"mode",
     [](const Value& v, FileInput& in) {
       in.text.malformed = static_cast<Malformed>(v.Choice({"PERMISSIVE", "DROPMALFORMED", "FAILFAST"}).value_or(0));
     }},
    // These tune Spark's own work, or matter only for writing.
    {"maxColumns maxCharsPerColumn samplingRatio compression quoteAll escapeQuotes", [](const Value&, FileInput&) {}},
});

constexpr std::string_view kUnsupported =
    "allowBackslashEscapingAnyCharacter allowComments allowNonNumericNumbers allowNumericLeadingZeros "
    "allowSingleQuotes "
    "allowUnquotedControlChars allowUnquotedFieldNames basePath charToEscapeQuoteEscaping columnNameOfCorruptRecord "
    "datetimeRebaseMode dropFieldIfAllNull emptyValue enforceSchema ignoreCorruptFiles ignoreMissingFiles "
    "inferTimestamp "
    "int96RebaseMode locale modifiedAfter modifiedBefore nanValue negativeInf positiveInf preferDate prefersDecimal "
    "primitivesAsString timestampNTZFormat unescapedQuoteHandling wholetext";

}  // namespace

std::optional<FileFormat> ReadSparkFormat(const Value& value, const std::vector<std::string>& delimited_too) {
  // First in the order of FileFormat.
  std::vector<std::string> names = {"parquet", "csv", "json", "text", "orc", "avro"};
  names.insert(names.end(), delimited_too.begin(), delimited_too.end());
  const std::optional<size_t> choice = value.Choice(names);
  if (!choice) return std::nullopt;
  if (*choice <= static_cast<size_t>(FileFormat::kText)) return static_cast<FileFormat>(*choice);
  if (*choice >= names.size() - delimited_too.size()) return FileFormat::kDelimited;
  value.Error(fmt::format("this version of Assay does not support the format \"{}\"", names[*choice]));
  return std::nullopt;
}

void ApplySparkOption(const std::string& name, const Value& value, FileInput& input) {
  std::vector<std::string> known;
  for (const Option& option : kOptions) {
    for (const std::string& spelling : SplitAt(option.names, ' ')) {
      if (EqualsIgnoreCase(spelling, name)) {
        option.apply(value, input);
        return;
      }
      known.push_back(spelling);
    }
  }
  const std::vector<std::string> unsupported = SplitAt(kUnsupported, ' ');
  if (std::ranges::any_of(unsupported, [&](const std::string& other) { return EqualsIgnoreCase(other, name); })) {
    value.Error(fmt::format("this version of Assay does not support the reader option \"{}\"", name));
  } else {
    value.Warn(fmt::format("the reader option \"{}\" is ignored", name), Suggest(name, known));
  }
}

std::optional<std::string> ReadLocalPath(const Value& value) {
  const std::optional<Located<std::string>> name = value.Name();
  if (!name) return std::nullopt;
  const std::string& path = name->value;
  if (path.starts_with("file:")) return path.substr(path.starts_with("file://") ? 7 : 5);
  const size_t scheme = path.find("://");
  if (scheme == std::string::npos || path.find('/') < scheme) return path;
  value.Error(fmt::format("this version of Assay reads only local files, not {}://", path.substr(0, scheme)));
  return std::nullopt;
}

}  // namespace assay
