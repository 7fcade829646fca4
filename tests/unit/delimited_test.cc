#include <arrow/buffer.h>
#include <arrow/csv/api.h>
#include <arrow/io/memory.h>

#include "arrow_support.h"
#include "source/delimited/tokenizer.h"

namespace assay::test {
namespace {

std::string RandomCsv(Random& random, const CsvDialect& dialect, size_t columns, size_t rows) {
  std::vector<std::string> pieces = {"a", "xyz", "12345", " ", "é", dialect.delimiter};
  if (random.OneIn(2)) pieces.emplace_back("\"");
  if (dialect.multi_line) pieces.emplace_back("\n");
  const std::string line_end = random.OneIn(2) ? "\n" : "\r\n";
  std::string text;
  for (size_t row = 0; row <= rows; ++row) {
    for (size_t c = 0; c < columns; ++c) {
      const std::string value = row == 0 ? "c" + std::to_string(c) : random.Text(pieces, random.OneIn(20) ? 60 : 4);
      const bool quoted = value.find_first_of("\"\n" + dialect.delimiter) != std::string::npos || random.OneIn(4);
      text += c > 0 ? dialect.delimiter : "";
      text += quoted ? "\"" : "";
      for (const char byte : value) text.append(byte == '"' ? 2 : 1, byte);
      text += quoted ? "\"" : "";
    }
    if (row == 0 || row < rows || random.OneIn(2)) text += random.OneIn(30) ? line_end + line_end : line_end;
  }
  return text;
}

std::vector<Texts> ReadWithArrow(const std::string& text, const CsvDialect& dialect, size_t columns) {
  auto reading = arrow::csv::ReadOptions::Defaults();
  reading.use_threads = false;
  auto parsing = arrow::csv::ParseOptions::Defaults();
  parsing.delimiter = dialect.delimiter[0];
  parsing.newlines_in_values = true;
  auto converting = arrow::csv::ConvertOptions::Defaults();
  converting.null_values = {""};
  converting.strings_can_be_null = true;
  for (size_t c = 0; c < columns; ++c) converting.column_types["c" + std::to_string(c)] = arrow::utf8();
  const auto input = std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(text));
  return TextsOfTable(
      **(*arrow::csv::TableReader::Make(arrow::io::default_io_context(), input, reading, parsing, converting))->Read());
}

TEST(Delimited, ReadsWhatArrowReads) {
  const TempFolder folder;
  for (uint64_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const CsvDialect dialect{.delimiter = random.Pick<std::string>({",", ";", "\t"}), .multi_line = seed % 2 == 0};
    const size_t columns = 2 + random.Below(6);
    // The first files are large enough for several splits.
    const std::string text = RandomCsv(random, dialect, columns, seed < 2 ? 70'000 : random.Below(200));
    const FileInput input{.format = FileFormat::kDelimited,
                          .paths = {folder.Write("t.csv", text)},
                          .text = {.dialect = dialect, .header = true, .malformed = Malformed::kFail}};
    ASSERT_TRUE(ReadAll(*OpenFiles(input, {})) == ReadWithArrow(text, dialect, columns)) << "seed " << seed;
  }
}

/// Records in brackets, with `|` between fields and `!` for an open quote.
std::string Tokens(const std::string& text, const CsvDialect& dialect) {
  Buffer<char> bytes;
  bytes.Append(text);
  CsvTokenizer tokenizer(dialect);
  tokenizer.Tokenize(bytes, true);
  std::string shown;
  for (const CsvTokenizer::Record& record : tokenizer.records()) {
    for (size_t i = 0; i < record.fields; ++i)
      shown += fmt::format("{}{}", i == 0 ? "[" : "|", tokenizer.Field(record, i));
    shown += record.quote_left_open ? "]!" : "]";
  }
  return shown;
}

TEST(Delimited, FollowsSparkWhereArrowHasNoOpinion) {
  for (const auto& [text, dialect, expected] : std::vector<std::tuple<std::string, CsvDialect, std::string>>{
           {R"("a\"b","c\\","d\e",f\g)", {}, R"([a"b|c\|d\e|f\g])"},
           {R"(5" nail,"a"b)", {}, R"([5" nail|"a"b])"},
           {"\"open,x\r\ny", {}, "[open,x]![y]"},
           {"a||b|c||\"||\"", {.delimiter = "||"}, "[a|b|c|||]"},
           {"# it's \"odd\na\n  \nb", {.comment = '#'}, "[a][b]"},
           {R"( a , "b " ,c)", {.trim_leading = true, .trim_trailing = true}, "[a|b |c]"},
           {R"("a","b)", {.quote = 0}, R"(["a"|"b])"},
           {"a,b\rc,d\r", {.line_end = '\r'}, "[a|b][c|d]"},
       }) {
    EXPECT_EQ(Tokens(text, dialect), expected) << text;
  }
}

TEST(Delimited, TheVectorPassAgreesWithTheBytewiseOneOnAnyText) {
  Random random(8);
  for (int i = 0; i < 3000; ++i) {
    const std::string text = random.Text({"a", "abcdefghij", ",", ",", "\"", "\",\"", "\\", "\n", "\r\n"}, 80);
    const bool multi_line = random.OneIn(2);
    // A delimiter of two bytes keeps the tokeniser off its vector pass.
    std::string doubled;
    for (const char c : text) doubled += c == ',' ? ",;" : std::string(1, c);
    std::string expected = Tokens(doubled, {.delimiter = ",;", .multi_line = multi_line});
    std::erase(expected, ';');
    ASSERT_EQ(Tokens(text, {.multi_line = multi_line}), expected) << text;
  }
}

}  // namespace
}  // namespace assay::test
